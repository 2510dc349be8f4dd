# The cheapest European supplier of each brass part.
steps:
  - from: part
  - join: {with: partsupp, keys: {p_partkey: ps_partkey}}
  - join: {with: supplier, keys: {ps_suppkey: s_suppkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - join: {with: region, keys: {n_regionkey: r_regionkey}}
  - filter: p_size = 15 and p_type like '%BRASS' and r_name = 'EUROPE'
  - aggregate: {by: [p_partkey], compute: {least: min(ps_supplycost)}, join_back: true}
  - filter: ps_supplycost = least
  - select: [s_acctbal, s_name, n_name, p_partkey, p_mfgr, s_address, s_phone, s_comment]
  - sort: [s_acctbal desc, n_name, s_name, p_partkey]
  - limit: 100
