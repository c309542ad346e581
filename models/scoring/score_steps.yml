models:
  - name: score_steps
    description: >-
      The ranking of each split, reduced to a step for each fraud's score and counts of the
      authentic rows between. Thresholds, curves and ranking metrics read this, so nothing sorts the
      transactions.
    columns:
      - name: detector
        description: The detector's name.
      - name: split
        description: >-
          train, validation, test, or tuning: the tuning rows, scored by models that never saw them.
      - name: score
        description: The lowest score in the step.
      - name: highest_score
        description: The highest score in the step.
      - name: frauds
        description: Frauds in the step.
      - name: authentic
        description: Authentic rows in the step.
      - name: tp
        description: Frauds in this step and above.
      - name: fp
        description: Authentic rows in this step and above.
      - name: caught_amount
        description: The amount of those frauds.
      - name: all_frauds
        description: Frauds in the split.
      - name: all_authentic
        description: Authentic rows in the split.
      - name: threshold
        description: A threshold that flags this step and those above.
      - name: authentic_weight
        description: The weight of an authentic row that undoes a sampling; 1 where there was none.

unit_tests:
  - name: authentic_rows_fall_between_and_level_with_frauds
    model: score_steps
    given:
      - input: ref("fraudsql", "judged_scores")
        rows:
          - {detector: d, split: test, is_fraud: 1, amount: 10, score: 5}
          - {detector: d, split: test, is_fraud: 0, amount: 1, score: 4}
          - {detector: d, split: test, is_fraud: 1, amount: 20, score: 3}
          - {detector: d, split: test, is_fraud: 0, amount: 1, score: 3}
          - {detector: d, split: test, is_fraud: 0, amount: 1, score: 1}
      - input: ref("fraudsql", "dataset")
        rows: [{fraud_rate: 0.1}]
    expect:
      rows:
        - {score: 5, tp: 1, fp: 0, caught_amount: 10}
        - {score: 4, tp: 1, fp: 1, caught_amount: 10}
        - {score: 3, tp: 2, fp: 2, caught_amount: 30}
        - {score: 1, tp: 2, fp: 3, caught_amount: 30}
