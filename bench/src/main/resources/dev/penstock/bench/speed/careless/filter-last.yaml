# Joins everything, and only then says which rows it wants.
steps:
  - from: sales
  - join: {with: customers, how: left, keys: [customer_id]}
  - join: {with: products, how: left, keys: [product_id]}
  - join: {with: stores, how: left, keys: [store_id]}
  - derive: {gross: amount * 1.2}
  - filter: country = 'NO' and category = 'category 3' and sold_on >= '2024-12-01'
  - select: [sale_id, customer, product, city, gross]
