# The same by month, with a mean.
steps:
  - from: sales
  - join: {with: stores, how: left, keys: [store_id]}
  - join: {with: regions, how: left, keys: [region_id]}
  - derive: {month: month(sold_on)}
  - aggregate: {by: [region, month], compute: {mean: avg(amount), most: max(quantity)}}
