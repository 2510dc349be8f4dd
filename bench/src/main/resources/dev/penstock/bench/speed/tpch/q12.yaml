# Late lines by mode and priority.
steps:
  - from: orders
  - join: {with: lineitem, keys: {o_orderkey: l_orderkey}}
  - filter: l_shipmode in ('MAIL', 'SHIP') and l_commitdate < l_receiptdate and l_shipdate < l_commitdate
  - filter: l_receiptdate >= '1994-01-01' and l_receiptdate < '1995-01-01'
  - aggregate:
      by: [l_shipmode]
      compute:
        high_line_count: count(*) filter (where o_orderpriority in ('1-URGENT', '2-HIGH'))
        low_line_count: count(*) filter (where o_orderpriority not in ('1-URGENT', '2-HIGH'))
  - sort: [l_shipmode]
