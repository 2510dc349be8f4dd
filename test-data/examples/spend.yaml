# What the customers of each country have spent since a date.
params:
  since: {type: date, default: 2024-01-01}
flows:
  buyers:
    - from: {csv: customers.csv}
    - select: [customer_id, country]
steps:
  - from: {csv: orders.csv}
  - filter: placed_on >= :since and status <> 'void'
  - join: {with: buyers, how: left, keys: [customer_id]}
  - aggregate: {by: [country], compute: {orders: count(*), total: sum(amount)}}
  - sort: [total desc]
  - limit: 10
