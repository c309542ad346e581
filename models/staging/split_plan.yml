models:
  - name: split_plan
    description: One row, with what the split needs to know of the whole table.
    columns:
      - name: kind
        description: anomaly, holdout, time, column, or none without labels.
      - name: has_labels
        description: There is a label column or a table of labels.
      - name: usual_wait_days
        description: By the label times, the median wait of the frauds in the table's first half.
      - name: delay_days
        description: The label delay that the split and the backtest allow for.
      - name: mature_until
        description: Where the last whole day ends whose labels have arrived; null for no limit.
      - name: validation_start
        description: Under the time split, where the latest fifth of the rows before the gap starts.
      - name: gap_start
        description: Where the label delay before the test rows starts.
      - name: test_start
        description: Where the latest fifth of the labelled rows starts.
      - name: labels_until
        description: The time split fits on no label that arrived from then on.
      - name: has_validation
        description: A split column names validation rows.
      - name: last_fitted
        description: The time of the last row that a split column gives to train or validation.
