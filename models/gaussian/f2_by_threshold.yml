models:
  - name: f2_by_threshold
    description: >-
      The Gaussian detector on the validation rows, for each alpha. A row is flagged when its
      density is below alpha to the power of the number of features.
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

unit_tests:
  - name: a_missed_fraud_counts_as_four_false_alarms
    model: f2_by_threshold
    given:
      - input: ref("fraudsql", "gaussian_scores")
        rows:
          - {split: validation, is_fraud: 1, log_density: -9}
          - {split: validation, is_fraud: 0, log_density: -7}
          - {split: validation, is_fraud: 0, log_density: -6}
          - {split: validation, is_fraud: 0, log_density: -5}
          - {split: validation, is_fraud: 0, log_density: -1}
          - {split: test, is_fraud: 1, log_density: -1}
      - input: ref("fraudsql", "alpha_grid")
        rows: [{alpha: 1, log_epsilon: -10}, {alpha: 2, log_epsilon: -4}, {alpha: 3, log_epsilon: -2}]
      - input: ref("fraudsql", "dataset")
        rows: [{sampling_weight: 1}]
    expect:
      rows:
        - {alpha: 1, tp: 0, fp: 0, f2: 0, is_best: false}
        - {alpha: 2, tp: 1, fp: 3, f2: 0.625, is_best: true}
        - {alpha: 3, tp: 1, fp: 3, f2: 0.625, is_best: false}
