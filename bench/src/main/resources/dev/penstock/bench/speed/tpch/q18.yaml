# The largest orders.
flows:
  large:
    - from: lineitem
    - aggregate: {by: [l_orderkey], compute: {quantity: sum(l_quantity)}}
    - filter: quantity > 300
steps:
  - from: customer
  - join: {with: orders, keys: {c_custkey: o_custkey}}
  - join: {with: large, keys: {o_orderkey: l_orderkey}}
  - select: [c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity]
  - sort: [o_totalprice desc, o_orderdate]
  - limit: 100
