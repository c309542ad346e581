models:
  - name: saved_models
    description: >-
      One row for each version and detector. docs/architecture.md describes the store behind it.
    columns:
      - name: format_version
        description: The format of the store.
      - name: version
        description: Counts the trainings and the changes of a threshold, from 1.
      - name: saved_at
        description: When it was saved, in UTC.
      - name: is_champion
        description: It scores by default.
      - name: metrics
        description: Its rows of metrics, as JSON; null where its threshold was changed.
      - name: detector
        description: The detector's name.
      - name: algorithm
        description: The detector's algorithm.
      - name: threshold
        description: A higher score is flagged.
      - name: block_threshold
        description: A higher score is blocked; null if nothing is.
      - name: policy
        description: The settings that chose the thresholds and the capacity, as JSON.
      - name: settings
        description: Every setting, as JSON.
      - name: fingerprint
        description: As in dataset.
      - name: source_columns
        description: The rows of input_columns, as JSON.
      - name: features
        description: The rows of `features` that it uses, as JSON.
      - name: parameters
        description: The final model's rows of the parameter table, as JSON.
      - name: input_columns
        description: The columns that scoring needs, with their types, as JSON.
      - name: reads_history
        description: Its SQL also reads fraudsql_history.
      - name: duckdb_sql
        description: The SELECT that gives each row of fraudsql_input its score on DuckDB.
      - name: spark_sql
        description: The same for Spark.
      - name: reasons_sql
        description: The SELECT that explains the flagged rows of `decided`.
