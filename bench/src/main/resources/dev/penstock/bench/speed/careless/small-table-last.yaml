# Starts from the largest table, and meets the selective one at the end.
steps:
  - from: reviews
  - join: {with: products, keys: [product_id]}
  - join: {with: sales, keys: [product_id]}
  - join: {with: stores, keys: [store_id]}
  - filter: city = 'city 7' and stars = 5 and category = 'category 1'
  - aggregate: {by: [product], compute: {pairs: count(*)}}
