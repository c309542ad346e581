models:
  - name: drift
    description: >
      How far each feature, the champion's score and its alert rate have moved from training. One
      row for each period and each of those.
    columns:
      - name: period
        description: From 1, oldest first.
      - name: first_day
        description: The period's first value of `Day`. Null without a time column.
      - name: first_date
        description: The same as a date. Null unless the time column holds dates.
      - name: last_date
        description: The period's last date.
      - name: is_training
        description: Whether the period holds any of the rows that it is compared with.
      - name: transactions
        description: The rows in the period.
      - name: kind
        description: "`feature`, `score` or `alert_rate`."
      - name: name
        description: The feature, or else the champion.
      - name: mean
        description: The mean in the period's sample, or the share of all its rows that are alerts.
      - name: training_mean
        description: The same in training.
      - name: psi
        description: >
          The population stability index: the sum over bins of (p - q) ln(p / q), for a bin's share
          p of the period and q of training. Null for the alert rate.
      - name: has_drifted
        description: >
          The index is above `drift_limit`, or the alert rate has doubled or halved, and by more
          than chance explains.
