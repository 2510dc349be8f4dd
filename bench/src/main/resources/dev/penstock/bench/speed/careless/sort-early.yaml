# Sorts every sale, though the join and the totals end that order.
steps:
  - from: sales
  - sort: [amount desc]
  - join: {with: products, keys: [product_id]}
  - sort: [product]
  - aggregate: {by: [category], compute: {total: sum(amount)}}
  - sort: [total desc]
