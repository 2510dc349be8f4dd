# Finds every customer's latest sale, for the customers of one country.
flows:
  latest:
    - from: sales
    - deduplicate: {by: [customer_id], order: [sold_on, sale_id], keep: last}
steps:
  - from: customers
  - join: {with: latest, how: left, keys: [customer_id]}
  - filter: country = 'NO'
  - select: [customer, sold_on, amount]
