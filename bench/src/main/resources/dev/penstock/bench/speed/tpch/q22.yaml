# Well-off customers who have never ordered.
flows:
  abroad:
    - from: customer
    - derive:
        cntrycode: left(c_phone, 2)
    - filter: cntrycode in ('13', '31', '23', '29', '30', '18', '17')
  usual:
    - from: abroad
    - filter: c_acctbal > 0
    - aggregate: {compute: {balance: avg(c_acctbal)}}
steps:
  - from: abroad
  - join: {with: usual, how: cross}
  - filter: c_acctbal > balance
  - join: {with: orders, how: anti, keys: {c_custkey: o_custkey}}
  - aggregate: {by: [cntrycode], compute: {numcust: count(*), totacctbal: sum(c_acctbal)}}
  - sort: [cntrycode]
