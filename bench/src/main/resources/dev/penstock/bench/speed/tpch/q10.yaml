# Customers who returned the most.
steps:
  - from: customer
  - join: {with: orders, keys: {c_custkey: o_custkey}}
  - join: {with: lineitem, keys: {o_orderkey: l_orderkey}}
  - join: {with: nation, keys: {c_nationkey: n_nationkey}}
  - filter: o_orderdate >= '1993-10-01' and o_orderdate < '1994-01-01' and l_returnflag = 'R'
  - aggregate:
      by: [c_custkey, c_name, c_acctbal, c_phone, n_name, c_address, c_comment]
      compute: {revenue: sum(l_extendedprice * (1 - l_discount))}
  - select: [c_custkey, c_name, revenue, c_acctbal, n_name, c_address, c_phone, c_comment]
  - sort: [revenue desc]
  - limit: 20
