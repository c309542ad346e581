models:
  - name: f2_by_threshold
    description: >-
      The Gaussian detector on the validation rows, for each alpha. A row is flagged when its
      density is below alpha to the power of the number of features. The grid runs from 0.001 to
      0.050 and widens, by 110 decades at most, while one of its ends is best.
    columns:
      - name: alpha
        description: The density that is allowed for each feature.
      - name: log_epsilon
        description: The log density below which a row is flagged.
      - name: tp
        description: Frauds flagged.
      - name: fp
        description: Authentic rows flagged.
      - name: fn
        description: Frauds missed.
      - name: tn
        description: Authentic rows passed.
      - name: precision
        description: >-
          The share of flagged rows that are frauds, weighted if the setting fraud_rate is given.
      - name: recall
        description: The share of frauds that are flagged.
      - name: f2
        description: F2, with the same weights.
      - name: is_best
        description: The highest F2. A tie goes to the smallest alpha.
