name: fraudsql
version: 0.1.0
profile: fraudsql
require-dbt-version: [">=1.12.0", "<3.0.0"]

analysis-paths: [analysis]
test-paths: [tests/dbt]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  # A partial build runs only the tests whose models it has built.
  indirect_selection: buildable

# Every default is in macros/settings/settings.sql, where a consumer's project sees it too.
models:
  fraudsql:
    +materialized: table
    # As a package, fraudsql keeps to a schema of its own.
    +schema: "{{ none if target.profile_name == 'fraudsql' else 'fraudsql' }}"
    staging:
      # These are steps on the way to `transactions`, which alone stores the input.
      split_rows:
        +materialized: ephemeral
      row_features:
        +materialized: ephemeral
      settled_rows:
        +materialized: ephemeral
    exploration:
      +materialized: view
    operations:
      +materialized: view
    live:
      +materialized: view
      +pre-hook: "{{ fraudsql.open_store() }}"

# The unit tests check fraudsql itself, so a consumer's build leaves them out.
unit_tests:
  fraudsql:
    +enabled: "{{ (target.profile_name == 'fraudsql') | as_bool }}"
