# Reads one flow of totals for its rows, its best and its mean.
flows:
  by_store:
    - from: sales
    - aggregate: {by: [store_id], compute: {total: sum(amount)}}
  best:
    - from: by_store
    - aggregate: {compute: {best: max(total)}}
  usual:
    - from: by_store
    - aggregate: {compute: {usual: avg(total)}}
steps:
  - from: by_store
  - join: {with: best, how: cross}
  - join: {with: usual, how: cross}
  - derive: {of_best: total / best, above: total > usual}
