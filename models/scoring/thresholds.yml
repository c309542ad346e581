models:
  - name: thresholds
    description: >
      One row for each detector, with the scores at which it asks for a review and blocks. Both are
      chosen on the tuning rows, at the real fraud rate, by the rule that the settings give.
    columns:
      - name: detector
        description: The detector's name.
      - name: algorithm
        description: The algorithm behind it.
      - name: threshold
        description: A score above this is an alert.
      - name: block_threshold
        description: >
          A score above this is blocked. It is never below `threshold`. Null means never block:
          `block_precision` isn't set, or the detector doesn't reach it.
      - name: textbook_threshold
        description: >
          The score at which the fitted model's own probability is one half. Null where the score is
          no probability.
