# Totals every customer, and then keeps a range of them.
flows:
  totals:
    - from: sales
    - aggregate: {by: [customer_id], compute: {spent: sum(amount), visits: count(*)}}
steps:
  - from: customers
  - join: {with: totals, how: left, keys: [customer_id]}
  - filter: customer_id between 1000 and 1200
