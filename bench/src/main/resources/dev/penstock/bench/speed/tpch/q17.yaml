# Yearly revenue from small orders.
steps:
  - from: lineitem
  - join: {with: part, keys: {l_partkey: p_partkey}}
  - filter: p_brand = 'Brand#23' and p_container = 'MED BOX'
  - aggregate: {by: [p_partkey], compute: {usual: avg(l_quantity)}, join_back: true}
  - filter: l_quantity < 0.2 * usual
  - aggregate: {compute: {avg_yearly: sum(l_extendedprice) / 7.0}}
