# The same, with the flow pasted and not named.
steps:
  - from: sales
  - aggregate: {by: [product_id], compute: {total: sum(amount)}}
  - join:
      how: cross
      with:
        steps:
          - from: sales
          - aggregate: {by: [product_id], compute: {total: sum(amount)}}
          - aggregate: {compute: {best: max(total)}}
  - join:
      how: cross
      with:
        steps:
          - from: sales
          - aggregate: {by: [product_id], compute: {total: sum(amount)}}
          - aggregate: {compute: {usual: avg(total)}}
  - derive: {of_best: total / best, above: total > usual}
