# Names everything in every sale, to show the twenty largest.
steps:
  - from: sales
  - join: {with: customers, how: left, keys: [customer_id]}
  - join: {with: products, how: left, keys: [product_id]}
  - join: {with: stores, how: left, keys: [store_id]}
  - sort: [amount desc, sale_id]
  - limit: 20
