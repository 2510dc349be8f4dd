# Looks up three tables and reads none of them.
steps:
  - from: sales
  - join: {with: customers, how: left, keys: [customer_id]}
  - join: {with: products, how: left, keys: [product_id]}
  - join: {with: stores, how: left, keys: [store_id]}
  - aggregate: {by: [channel], compute: {total: sum(amount)}}
