models:
  - name: curves
    description: The corners of the precision-recall and ROC curves.
    columns:
      - name: detector
        description: The detector's name.
      - name: split
        description: >-
          train, validation, test, or tuning: the tuning rows, scored by models that never saw them.
      - name: threshold
        description: The threshold at this point.
      - name: tp
        description: Frauds flagged.
      - name: fp
        description: Authentic rows flagged.
      - name: caught_amount
        description: The amount of the frauds flagged.
      - name: recall
        description: The share of frauds flagged.
      - name: precision
        description: The share of flagged rows that are frauds.
      - name: real_precision
        description: The same at the real fraud rate.
      - name: false_positive_rate
        description: The share of authentic rows flagged.
