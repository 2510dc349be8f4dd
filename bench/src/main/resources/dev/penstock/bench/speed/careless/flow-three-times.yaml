# Reads one wide flow for three days.
flows:
  wide:
    - from: sales
    - join: {with: customers, keys: [customer_id]}
    - join: {with: products, keys: [product_id]}
  first:
    - from: wide
    - filter: sold_on = '2024-01-15'
  second:
    - from: wide
    - filter: sold_on = '2024-02-15'
steps:
  - from: wide
  - filter: sold_on = '2024-03-15'
  - union: {with: first}
  - union: {with: second}
  - aggregate: {by: [sold_on, country, category], compute: {total: sum(amount)}}
