# How many customers have so many orders.
steps:
  - from: customer
  - join:
      with: orders
      how: left
      keys: {c_custkey: o_custkey}
      condition: o_comment not like '%special%requests%'
  - aggregate: {by: [c_custkey], compute: {c_count: count(o_orderkey)}}
  - aggregate: {by: [c_count], compute: {custdist: count(*)}}
  - sort: [custdist desc, c_count desc]
