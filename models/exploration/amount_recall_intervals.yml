models:
  - name: amount_recall_intervals
    description: >
      How sure the share of money caught is, on the test rows. One row for each detector. Empty
      without an amount column or without frauds in the test split.
    columns:
      - name: detector
        description: The name of the detector.
      - name: amount_recall
        description: The share of the frauds' amounts that the detector flags.
      - name: amount_recall_low
        description: The lower end of Wilson's 95% interval for `effective_frauds` trials.
      - name: amount_recall_high
        description: The upper end.
      - name: effective_frauds
        description: How many frauds of equal size would give as much evidence as these do.
