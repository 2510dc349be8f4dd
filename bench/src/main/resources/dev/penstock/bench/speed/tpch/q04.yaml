# Orders with a late line, by priority.
flows:
  late:
    - from: lineitem
    - filter: l_commitdate < l_receiptdate
steps:
  - from: orders
  - filter: o_orderdate >= '1993-07-01' and o_orderdate < '1993-10-01'
  - join: {with: late, how: semi, keys: {o_orderkey: l_orderkey}}
  - aggregate: {by: [o_orderpriority], compute: {order_count: count(*)}}
  - sort: [o_orderpriority]
