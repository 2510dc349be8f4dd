# Joins a flow to its own totals, for each store's share of its region.
flows:
  by_store:
    - from: sales
    - aggregate: {by: [store_id], compute: {total: sum(amount)}}
    - join: {with: stores, keys: [store_id]}
  by_region:
    - from: by_store
    - aggregate: {by: [region_id], compute: {region_total: sum(total)}}
steps:
  - from: by_store
  - join: {with: by_region, keys: [region_id]}
  - derive: {share: total / region_total}
