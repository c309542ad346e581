models:
  - name: threshold_choices
    description: >
      What up to 100 thresholds of each detector would do on the test rows, from no alert upwards.
      The figures are those of real traffic with as many frauds as the test split. Empty without
      labels.
    columns:
      - name: detector
        description: The detector's name.
      - name: threshold
        description: A score above this is an alert.
      - name: alerts
        description: The frauds caught, plus the false alerts weighted to the real fraud rate.
      - name: alerts_per_day
        description: The alerts of an average day. Null without a time column.
      - name: frauds_caught
        description: The test frauds above the threshold.
      - name: frauds_missed
        description: The other test frauds.
      - name: precision
        description: The share of the alerts that are fraud. Null where there is no alert.
      - name: recall
        description: The share of the frauds that are caught.
      - name: caught_amount
        description: The money in the frauds caught. Null without an amount column.
      - name: missed_amount
        description: The money in the frauds missed.
      - name: review_cost
        description: The price of one review, from the setting of that name.
      - name: cost
        description: >
          `review_cost` for each alert, plus the amount and `fraud_cost` of each fraud missed. Null
          where a missed fraud has no price.
