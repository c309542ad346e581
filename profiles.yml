fraudsql:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FRAUDSQL_DB', 'fraudsql.duckdb') }}"
      schema: "{{ env_var('FRAUDSQL_SCHEMA', 'main') }}"
      threads: 2
      plugins:
        - module: fraudsql.dbt_plugin
          alias: fraudsql
      config_options:
        # Past this limit DuckDB spills to disk.
        memory_limit: "{{ env_var('FRAUDSQL_MEMORY_LIMIT', '2.5GB') }}"
        # Many BI tools still embed DuckDB 1.x.
        storage_compatibility_version: v1.0.0
      settings:
        TimeZone: UTC
        # Measured values barely shrink, and packing them slows every pass.
        disabled_compression_methods: alp,alprd,rle
        # A source file is read whole only once, so a cache of it would only crowd out the table.
        enable_external_file_cache: false

    # Spark inside the dbt process.
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('FRAUDSQL_SCHEMA', 'fraudsql') }}"
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('FRAUDSQL_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: "{{ env_var('FRAUDSQL_SPARK_MEMORY', '4g') }}"
        spark.sql.session.timeZone: UTC
        spark.sql.shuffle.partitions: "4"
        spark.sql.sources.default: parquet
        spark.sql.legacy.createHiveTableByDefault: "false"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"

    # A Spark Thrift Server.
    thrift:
      type: spark
      method: thrift
      host: "{{ env_var('FRAUDSQL_SPARK_HOST', 'localhost') }}"
      port: "{{ env_var('FRAUDSQL_SPARK_PORT', '10000') | int }}"
      schema: "{{ env_var('FRAUDSQL_SCHEMA', 'fraudsql') }}"
      threads: 4
      # The server itself waits before it answers a poll, so dbt need not sleep between them.
      poll_interval: 0
      # The server ignores a setting without this prefix.
      server_side_parameters:
        "set:hiveconf:spark.sql.session.timeZone": UTC
        "set:hiveconf:spark.sql.ansi.enabled": "false"
