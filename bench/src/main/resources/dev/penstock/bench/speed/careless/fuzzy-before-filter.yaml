# Matches every lead to a customer, and then keeps one week's leads.
steps:
  - from: leads
  - fuzzy_join: {with: customers, keys: {typed: customer}, max_distance: 1, distance: edits}
  - filter: met_on between '2024-03-01' and '2024-03-07'
