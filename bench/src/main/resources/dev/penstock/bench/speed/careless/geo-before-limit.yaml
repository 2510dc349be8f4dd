# Finds every lead's nearest store, to show the fifty latest leads.
steps:
  - from: leads
  - geo_join: {with: stores, left: [lat, lon], right: [store_lat, store_lon], distance: km}
  - sort: [met_on desc, lead_id]
  - limit: 50
