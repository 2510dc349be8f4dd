# Revenue through local suppliers.
steps:
  - from: customer
  - join: {with: orders, keys: {c_custkey: o_custkey}}
  - join: {with: lineitem, keys: {o_orderkey: l_orderkey}}
  - join: {with: supplier, keys: {l_suppkey: s_suppkey, c_nationkey: s_nationkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - join: {with: region, keys: {n_regionkey: r_regionkey}}
  - filter: r_name = 'ASIA' and o_orderdate >= '1994-01-01' and o_orderdate < '1995-01-01'
  - aggregate: {by: [n_name], compute: {revenue: sum(l_extendedprice * (1 - l_discount))}}
  - sort: [revenue desc]
