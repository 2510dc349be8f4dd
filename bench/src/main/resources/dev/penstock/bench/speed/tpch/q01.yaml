# Pricing summary.
steps:
  - from: lineitem
  - filter: l_shipdate <= date '1998-12-01' - interval '90' day
  - derive:
      discounted: l_extendedprice * (1 - l_discount)
  - aggregate:
      by: [l_returnflag, l_linestatus]
      compute:
        sum_qty: sum(l_quantity)
        sum_base_price: sum(l_extendedprice)
        sum_disc_price: sum(discounted)
        sum_charge: sum(discounted * (1 + l_tax))
        avg_qty: avg(l_quantity)
        avg_price: avg(l_extendedprice)
        avg_disc: avg(l_discount)
        count_order: count(*)
  - sort: [l_returnflag, l_linestatus]
