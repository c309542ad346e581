models:
  - name: new_steps
    description: >
      What each threshold of each detector does on the tuning rows. A saved version keeps these, for
      `fraudsql threshold` to choose from and for `live_drift` to expect.
    columns:
      - name: detector
        description: The detector.
      - name: score
        description: The lowest score of the step's rows.
      - name: highest_score
        description: Their highest score.
      - name: threshold
        description: A threshold that flags this step and all above it.
      - name: tp
        description: The frauds that it flags.
      - name: fp
        description: The other rows that it flags.
      - name: authentic_weight
        description: How many real rows each of those stands for.
      - name: caught_amount
        description: The amount of the frauds that it flags.
      - name: all_frauds
        description: The frauds among the tuning rows.
      - name: all_authentic
        description: The other tuning rows.
      - name: daily_transactions
        description: The transactions of an average day; null without a time column.
