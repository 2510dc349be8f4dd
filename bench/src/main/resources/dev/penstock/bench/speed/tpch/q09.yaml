# Profit on green parts.
steps:
  - from: part
  - join: {with: lineitem, keys: {p_partkey: l_partkey}}
  - join: {with: supplier, keys: {l_suppkey: s_suppkey}}
  - join: {with: partsupp, keys: {l_partkey: ps_partkey, l_suppkey: ps_suppkey}}
  - join: {with: orders, keys: {l_orderkey: o_orderkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - filter: p_name like '%green%'
  - aggregate:
      by: [n_name, {o_year: year(o_orderdate)}]
      compute:
        sum_profit: sum(l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity)
  - sort: [n_name, o_year desc]
