# Revenue that small discounts have cost.
steps:
  - from: lineitem
  - filter: l_shipdate >= '1994-01-01' and l_shipdate < '1995-01-01'
  - filter: l_discount between 0.05 and 0.07 and l_quantity < 24
  - aggregate: {compute: {revenue: sum(l_extendedprice * l_discount)}}
