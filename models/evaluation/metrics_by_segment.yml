models:
  - name: metrics_by_segment
    description: Results on the test rows, by amount band and by each level of each category.
    columns:
      - name: detector
        description: The detector's name.
      - name: segmented_by
        description: amount, or the category's column.
      - name: segment
        description: The band or level.
      - name: tp
        description: Frauds flagged.
      - name: fp
        description: Authentic rows flagged.
      - name: fn
        description: Frauds missed.
      - name: tn
        description: Authentic rows passed.
      - name: recall
        description: The share of frauds flagged.
      - name: precision
        description: The share of flagged rows that are frauds.
      - name: real_precision
        description: The same at the real fraud rate.
