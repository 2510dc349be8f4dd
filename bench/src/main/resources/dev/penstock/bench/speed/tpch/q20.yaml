# Canadian suppliers with too much stock of forest parts.
flows:
  shipped:
    - from: lineitem
    - filter: l_shipdate >= '1994-01-01' and l_shipdate < '1995-01-01'
    - aggregate: {by: [l_partkey, l_suppkey], compute: {quantity: sum(l_quantity)}}
  overstocked:
    - from: partsupp
    - join: {with: part, how: semi, keys: {ps_partkey: p_partkey}, condition: p_name like 'forest%'}
    - join: {with: shipped, keys: {ps_partkey: l_partkey, ps_suppkey: l_suppkey}}
    - filter: ps_availqty > 0.5 * quantity
steps:
  - from: supplier
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - filter: n_name = 'CANADA'
  - join: {with: overstocked, how: semi, keys: {s_suppkey: ps_suppkey}}
  - select: [s_name, s_address]
  - sort: [s_name]
