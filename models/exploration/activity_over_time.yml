models:
  - name: activity_over_time
    description: >
      One row for each period that has transactions. A period is the shortest of a minute, an hour,
      a day and a whole number of weeks that covers the table in about 200 rows or fewer. Empty
      without a time column.
    columns:
      - name: start_seconds
        description: The start of the period, on the scale of `transactions.time_seconds`.
      - name: starts_at
        description: The same as a timestamp. Null unless the time column holds dates.
      - name: period_seconds
        description: The length of every period.
      - name: transactions
        description: The rows in the period, labelled or not.
      - name: frauds
        description: The rows known to be fraud.
      - name: fraud_rate
        description: The share of fraud among the labelled rows. Null where there are none.
