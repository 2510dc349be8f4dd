# Suppliers without complaints, by kind of part.
flows:
  blamed:
    - from: supplier
    - filter: s_comment like '%Customer%Complaints%'
steps:
  - from: partsupp
  - join: {with: part, keys: {ps_partkey: p_partkey}}
  - join: {with: blamed, how: anti, keys: {ps_suppkey: s_suppkey}}
  - filter: p_brand <> 'Brand#45' and p_type not like 'MEDIUM POLISHED%'
  - filter: p_size in (49, 14, 23, 45, 19, 3, 36, 9)
  - aggregate: {by: [p_brand, p_type, p_size], compute: {supplier_cnt: count(distinct ps_suppkey)}}
  - sort: [supplier_cnt desc, p_brand, p_type, p_size]
