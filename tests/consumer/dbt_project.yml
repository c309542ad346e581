# Someone else's project, with fraudsql as a package. tests/python/test_package.py builds it.
name: shop
profile: shop

flags:
  send_anonymous_usage_stats: false

vars:
  fraudsql_source: "ref('transactions')"
  fraudsql_detectors: [gaussian, total_z]
