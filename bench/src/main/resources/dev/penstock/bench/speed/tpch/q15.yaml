# The top supplier of a quarter.
steps:
  - from: lineitem
  - filter: l_shipdate >= '1996-01-01' and l_shipdate < '1996-04-01'
  - aggregate: {by: [l_suppkey], compute: {total_revenue: sum(l_extendedprice * (1 - l_discount))}}
  - filter: total_revenue = max(total_revenue) over ()
  - join: {with: supplier, keys: {l_suppkey: s_suppkey}}
  - select: [s_suppkey, s_name, s_address, s_phone, total_revenue]
  - sort: [s_suppkey]
