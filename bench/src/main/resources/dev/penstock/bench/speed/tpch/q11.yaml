# The parts that make up most of one nation's stock.
steps:
  - from: partsupp
  - join: {with: supplier, keys: {ps_suppkey: s_suppkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}}
  - filter: n_name = 'GERMANY'
  - aggregate: {by: [ps_partkey], compute: {worth: sum(ps_supplycost * ps_availqty)}}
  - filter: worth > sum(worth) over () * 0.0001
  - sort: [worth desc]
