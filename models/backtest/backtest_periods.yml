models:
  - name: backtest_periods
    description: >
      The periods that have enough frauds to fit and tune on. Bounds are values of `Day`, and an end
      is the first day left out.
    columns:
      - name: period
        description: From 1, oldest first.
      - name: train_start
        description: The first day fitted on.
      - name: validation_start
        description: The first of the training days that tune the threshold.
      - name: train_end
        description: Where the label delay starts.
      - name: test_start
        description: The first day tested.
      - name: test_end
        description: The day after the last one tested.
      - name: train_frauds
        description: The frauds from `train_start` to `validation_start`.
      - name: train_authentic
        description: The authentic rows of those days.
      - name: validation_frauds
        description: The frauds from `validation_start` to `train_end`.
      - name: validation_authentic
        description: The authentic rows of those days.
      - name: test_frauds
        description: The frauds of the test days.
      - name: test_authentic
        description: The authentic rows of those days.
      - name: fraud_rate
        description: The setting of that name, or else the share of fraud before `train_end`.
      - name: authentic_weight
        description: The authentic rows of real traffic that each one in the table stands for.
