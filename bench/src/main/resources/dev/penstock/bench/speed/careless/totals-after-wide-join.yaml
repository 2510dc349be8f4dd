# Joins two lookups to every sale, to total by what they hold.
steps:
  - from: sales
  - join: {with: stores, keys: [store_id]}
  - join: {with: regions, keys: [region_id]}
  - aggregate: {by: [region, city], compute: {total: sum(amount), sales: count(*)}}
