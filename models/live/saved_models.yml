models:
  - name: saved_models
    description: >-
      One row for each version and detector. A build only ever adds to it. docs/saved-models.md
      describes the format.
    columns:
      - name: format_version
        description: The layout of this row.
      - name: version
        description: Counts the trainings, from 1.
      - name: saved_at
        description: When it was saved, in UTC.
      - name: detector
        description: The detector's name.
      - name: algorithm
        description: The detector's algorithm.
      - name: is_champion
        description: It scores by default.
      - name: threshold
        description: A higher score is flagged.
      - name: block_threshold
        description: A higher score is blocked; null if nothing is.
      - name: settings
        description: Every setting, as JSON.
      - name: fingerprint
        description: As in dataset.
      - name: parameters
        description: The final model's rows of the parameter table, as JSON.
      - name: metrics
        description: Its rows of metrics, as JSON.
      - name: id_column
        description: The source's id column.
      - name: input_columns
        description: The columns that scoring needs, with their types, as JSON.
      - name: reads_history
        description: Its SQL also reads fraudsql_history.
      - name: logging
        description: The SQL that logs its decisions, as JSON.
      - name: reasons_sql
        description: What takes the place of duckdb_sql's last line to explain the alerts.
      - name: duckdb_sql
        description: The SELECT that scores the rows of fraudsql_input on DuckDB.
      - name: spark_sql
        description: The same for Spark.
