models:
  - name: backtest_scores
    description: The scores of each period's refitted detectors, on rows that they never learnt from.
    columns:
      - name: period
        description: As in `backtest_periods`.
      - name: detector
        description: The detector's name.
      - name: split
        description: "`tuning` for the period's validation days, or `test`."
      - name: transaction_id
        description: The transaction.
      - name: score
        description: Higher is more suspicious.
