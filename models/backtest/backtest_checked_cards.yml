models:
  - name: backtest_checked_cards
    description: The cards that each detector and rule would have had checked on each test day.
    columns:
      - name: period
        description: As in `backtest_periods`.
      - name: detector
        description: The name of the detector or the rule.
      - name: day
        description: The day of the period, from 1.
      - name: card
        description: The card, or a row without one.
      - name: is_fraud
        description: It had a fraud on that day.
