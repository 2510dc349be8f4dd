# The share of revenue from promotions.
steps:
  - from: lineitem
  - join: {with: part, keys: {l_partkey: p_partkey}}
  - filter: l_shipdate >= '1995-09-01' and l_shipdate < '1995-10-01'
  - derive:
      revenue: l_extendedprice * (1 - l_discount)
  - aggregate:
      compute:
        promo_revenue: 100 * sum(revenue) filter (where p_type like 'PROMO%') / sum(revenue)
