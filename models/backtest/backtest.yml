models:
  - name: backtest
    description: >
      One row for each period and each backtested detector or rule. A detector is fitted afresh on
      the period's training days, and tested after the label delay. Empty without labels, without a
      time column, or where the table spans too little time.
    columns:
      - name: period
        description: From 1, oldest first.
      - name: detector
        description: The name of the detector or the rule.
      - name: is_rule
        description: Whether it is one of the setting `rules`.
      - name: is_champion
        description: Whether it is the leaderboard's champion.
      - name: first_day
        description: The first test day, as a value of `Day`.
      - name: first_date
        description: The same as a date. Null unless the time column holds dates.
      - name: last_date
        description: The last test date.
      - name: training_days
        description: The days fitted on, those that tune the threshold included.
      - name: transactions
        description: The test rows, less those of cards already known to be compromised.
      - name: frauds
        description: The frauds among them.
      - name: average_precision
        description: At the real fraud rate. Null where the period has no fraud.
      - name: card_precision
        description: >
          The share of compromised cards among each day's `capacity` most suspicious, leaving out
          those caught on earlier days, averaged over the days.
      - name: threshold
        description: The period's own threshold. Null for a rule.
      - name: alerts
        description: The rows above the threshold, or that meet the rule's condition.
      - name: frauds_caught
        description: The frauds among the alerts.
      - name: precision
        description: The share of the alerts that are fraud, at the real fraud rate.
      - name: recall
        description: The share of the frauds that are caught.
      - name: caught_amount
        description: The money in the frauds caught. Null without an amount column.
      - name: missed_amount
        description: The money in the other frauds.
      - name: extra_alerts
        description: The alerts that the champion doesn't raise.
      - name: extra_frauds
        description: The frauds caught that the champion misses.
      - name: extra_amount
        description: The money in those frauds.
