# Suppliers who alone kept an order waiting.
flows:
  late:
    - from: lineitem
    - filter: l_receiptdate > l_commitdate
steps:
  - from: supplier
  - join: {with: late, keys: {s_suppkey: l_suppkey}}
  - join: {with: orders, keys: {l_orderkey: o_orderkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - filter: o_orderstatus = 'F' and n_name = 'SAUDI ARABIA'
  - join: {with: lineitem, how: semi, keys: [l_orderkey], condition: left.l_suppkey <> right.l_suppkey}
  - join: {with: late, how: anti, keys: [l_orderkey], condition: left.l_suppkey <> right.l_suppkey}
  - aggregate: {by: [s_name], compute: {numwait: count(*)}}
  - sort: [numwait desc, s_name]
  - limit: 100
