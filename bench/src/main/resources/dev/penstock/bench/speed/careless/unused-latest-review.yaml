# Attaches each product's latest review, which the report no longer shows.
flows:
  latest:
    - from: reviews
    - deduplicate: {by: [product_id], order: [review_id], keep: last}
steps:
  - from: sales
  - filter: sold_on >= '2024-10-01'
  - join: {with: latest, how: left, keys: [product_id]}
  - aggregate: {by: [channel], compute: {total: sum(amount)}}
