# One nation's share of a market.
steps:
  - from: part
  - join: {with: lineitem, keys: {p_partkey: l_partkey}}
  - join: {with: supplier, keys: {l_suppkey: s_suppkey}}
  - join: {with: orders, keys: {l_orderkey: o_orderkey}}
  - join: {with: customer, keys: {o_custkey: c_custkey}}
  - join: {with: nation, keys: {c_nationkey: n_nationkey}}
  - join: {with: region, keys: {n_regionkey: r_regionkey}}
  - join: {with: nation, keys: {s_nationkey: n_nationkey}, prefix: supp_}
  - filter: r_name = 'AMERICA' and o_orderdate between '1995-01-01' and '1996-12-31'
  - filter: p_type = 'ECONOMY ANODIZED STEEL'
  - derive:
      volume: l_extendedprice * (1 - l_discount)
  - aggregate:
      by: [{o_year: year(o_orderdate)}]
      compute:
        mkt_share: sum(case when supp_n_name = 'BRAZIL' then volume else 0 end) / sum(volume)
  - sort: [o_year]
