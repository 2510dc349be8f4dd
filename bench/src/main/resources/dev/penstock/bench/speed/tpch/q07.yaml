# Trade between two nations.
steps:
  - from: supplier
  - join: {with: lineitem, keys: {s_suppkey: l_suppkey}}
  - join: {with: orders, keys: {l_orderkey: o_orderkey}}
  - join: {with: customer, keys: {o_custkey: c_custkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}, prefix: supp_}
  - join: {with: nation, keys: {c_nationkey: n_nationkey}, prefix: cust_}
  - rename: {supp_n_name: supp_nation, cust_n_name: cust_nation}
  - filter: >-
      (supp_nation = 'FRANCE' and cust_nation = 'GERMANY') or (supp_nation = 'GERMANY' and cust_nation = 'FRANCE')
  - filter: l_shipdate between '1995-01-01' and '1996-12-31'
  - aggregate:
      by: [supp_nation, cust_nation, {l_year: year(l_shipdate)}]
      compute: {revenue: sum(l_extendedprice * (1 - l_discount))}
  - sort: [supp_nation, cust_nation, l_year]
