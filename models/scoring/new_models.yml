models:
  - name: new_models
    description: One row for each detector of this study, ready to be saved.
    columns:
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
      - name: profile
        description: Measures of the training's columns, which each batch is compared with, as JSON.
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
      - name: capacity
        description: The cards that the team checks in a day.
      - name: history_key
        description: Names the training's rows in the store's history.
      - name: holds_dates
        description: The time column holds dates.
      - name: label_delay_days
        description: The setting of that name.
