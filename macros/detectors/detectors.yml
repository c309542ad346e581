macros:
  - name: detector
    description: >-
      The whole of a detector's model file. Further keyword arguments set the algorithm's options.
    arguments:
      - name: algorithm
        description: The name that ends its macros, such as logistic for fit_logistic.

  - name: explain_shares
    description: The SELECT that an explain macro returns, from one expression for each feature.
    arguments:
      - name: steps
        description: The steps of a plan that the expressions read.
      - name: shares
        description: The SQL of each share, by feature column.
      - name: baseline
        description: The SQL of the part of the value that belongs to no feature.
      - name: engine
        description: duckdb or spark; by default the one that is running.

  - name: work_table
    description: >-
      Stores a query's rows until the running model is built, and returns the table's name.
    arguments:
      - name: name
        description: Using a name again replaces the table, so the query must not read it.
      - name: query
        description: A SELECT.

  - name: run
    description: Runs one statement at once.
    arguments:
      - name: statement
        description: Its SQL.

  - name: fetch
    description: >-
      A small result as a list of dicts, with the engine's own types. It is empty while dbt parses.
    arguments:
      - name: query
        description: A SELECT of parameters or aggregates, never of transactions.

  - name: fetch_one
    description: The first row that fetch would return, or an empty dict.
    arguments:
      - name: query
        description: A SELECT.

  - name: say
    description: Shows the user a line of progress or advice.
    arguments:
      - name: message
        description: The line.

  - name: fail
    description: Stops the build on bad input.
    arguments:
      - name: message
        description: The cause and the way out.

  - name: uniform
    description: SQL for a seeded draw between 0 and 1, which is the same on every engine.
    arguments:
      - name: key
        description: SQL for a whole number of 0 or more, such as row_hash.
      - name: purpose
        description: Any text. Draws for different purposes are independent.

  - name: unpivot_features
    description: >-
      A FROM item with a row for each row and known feature, in the columns feature and value.
    arguments:
      - name: relation
        description: Rows with feature columns.
      - name: features
        description: Such as training.features.

  - name: add_up
    description: SQL for a sum, bracketed so that hundreds of terms stay within a parser's depth.
    arguments:
      - name: terms
        description: A list of SQL expressions.

  - name: number
    description: A double as an SQL literal, with all its digits.
    arguments:
      - name: value
        description: A number, or none.

  - name: text
    description: Any text as an SQL literal.
    arguments:
      - name: value
        description: The text.
      - name: engine
        description: duckdb or spark; by default the one that is running.

  - name: quote
    description: Any name as a quoted SQL identifier.
    arguments:
      - name: name
        description: The name.
      - name: engine
        description: duckdb or spark; by default the one that is running.

  - name: dialect
    description: The SQL that engines spell differently, as functions from SQL text to SQL text.
    arguments:
      - name: engine
        description: duckdb or spark; by default the one that is running.
