models:
  - name: backtest_thresholds
    description: The threshold that the settings' rule picks on each period's validation days.
    columns:
      - name: period
        description: As in `backtest_periods`.
      - name: detector
        description: The detector's name.
      - name: threshold
        description: A score above this is an alert.
