# Puts sales and refunds together, names their stores, and then keeps one month.
flows:
  refunded:
    - from: refunds
    - select: [store_id, sold_on, amount]
    - derive: {amount: -amount}
steps:
  - from: sales
  - select: [store_id, sold_on, amount]
  - union: {with: refunded}
  - join: {with: stores, keys: [store_id]}
  - filter: sold_on between '2024-06-01' and '2024-06-30'
  - aggregate: {by: [city], compute: {net: sum(amount)}}
