models:
  - name: drift_periods
    description: The latest 104 periods that `drift` compares with training, and their exact counts.
    columns:
      - name: period
        description: From 1, oldest first.
      - name: periods_ago
        description: 0 for the latest.
      - name: first_day
        description: The period's first value of `Day`.
      - name: first_date
        description: The same as a date. Null unless the time column holds dates.
      - name: last_date
        description: The period's last date.
      - name: is_training
        description: Whether the period holds any of the rows that it is compared with.
      - name: transactions
        description: The rows in the period.
      - name: alerts
        description: Those that the champion flags.
      - name: training_transactions
        description: The rows that every period is compared with.
      - name: training_alerts
        description: Those that the champion flags.
