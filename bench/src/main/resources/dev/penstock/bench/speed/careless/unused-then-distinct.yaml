# Multiplies the rows by a join that is never read, and repairs that with distinct.
steps:
  - from: products
  - join: {with: reviews, how: left, keys: [product_id]}
  - select: [product_id, product, category]
  - distinct: true
