steps:
  - from: orders
  - filter: placed_on >= :since and status <> 'VOID'
  - join: {with: customers, keys: [customer_id]}
  - aggregate: {by: [country], compute: {orders: count(*), total: sum(amount)}}
  - sort: [total desc]
