models:
  - name: confusion_counts
    description: What each detector's threshold flags in each split.
    columns:
      - name: detector
        description: The detector's name.
      - name: split
        description: >-
          train, validation, test, or tuning: the tuning rows, scored by models that never saw them.
      - name: threshold
        description: A higher score is flagged.
      - name: tp
        description: Frauds flagged.
      - name: fp
        description: Authentic rows flagged.
      - name: fn
        description: Frauds missed.
      - name: tn
        description: Authentic rows passed.
      - name: textbook_tp
        description: Frauds flagged at the textbook cut.
      - name: textbook_fp
        description: Authentic rows flagged at the textbook cut.
      - name: caught_amount
        description: The amount of the frauds flagged.
      - name: missed_amount
        description: The amount of the frauds missed.
