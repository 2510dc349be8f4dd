# Groups by all of a product's columns, to keep them.
steps:
  - from: products
  - join: {with: sales, how: left, keys: [product_id]}
  - aggregate:
      by: [product_id, product, category, price]
      compute: {sold: sum(quantity), sales: count(sale_id)}
  - sort: [sold desc, product_id]
  - limit: 10
