# Shipping priority.
steps:
  - from: customer
  - join: {with: orders, keys: {c_custkey: o_custkey}}
  - join: {with: lineitem, keys: {o_orderkey: l_orderkey}}
  - filter: c_mktsegment = 'BUILDING' and o_orderdate < '1995-03-15' and l_shipdate > '1995-03-15'
  - aggregate:
      by: [l_orderkey, o_orderdate, o_shippriority]
      compute: {revenue: sum(l_extendedprice * (1 - l_discount))}
  - select: [l_orderkey, revenue, o_orderdate, o_shippriority]
  - sort: [revenue desc, o_orderdate]
  - limit: 10
