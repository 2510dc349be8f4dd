# Ranks the sales of every customer, and then looks at a few customers.
steps:
  - from: sales
  - derive: {nth: "row_number() over (partition by customer_id order by sold_on, sale_id)"}
  - filter: customer_id in (7, 77, 777) and nth <= 3
