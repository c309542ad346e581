models:
  - name: metrics
    description: >-
      One row for each detector and split. Supervised detectors learn from train and validation, so
      only tuning and test judge them fairly; the gap to train shows overfitting.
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
      - name: accuracy
        description: The share of rows that are judged rightly.
      - name: precision
        description: The share of flagged rows that are frauds.
      - name: recall
        description: The share of frauds that are flagged.
      - name: f1
        description: The harmonic mean of precision and recall.
      - name: f2
        description: The same, with recall counting four times.
      - name: mcc
        description: Matthews' correlation coefficient.
      - name: average_precision
        description: The mean precision at each fraud. Ties count as in scikit-learn.
      - name: roc_auc
        description: The chance that a fraud outscores an authentic row. A tie counts half.
      - name: real_precision
        description: Precision at the real fraud rate.
      - name: real_f2
        description: F2 at the real fraud rate.
      - name: real_average_precision
        description: Average precision at the real fraud rate.
      - name: textbook_precision
        description: >-
          Precision where a probability, before its correction for resampling, is above 0.5.
      - name: textbook_recall
        description: Recall at that cut.
      - name: textbook_f2
        description: F2 at that cut.
      - name: caught_amount
        description: The amount of the frauds flagged.
      - name: missed_amount
        description: The amount of the frauds missed.

unit_tests:
  - name: tied_scores_share_one_precision
    description: One fraud among four equal scores, where real traffic has one in eight.
    model: metrics
    given:
      - input: ref("fraudsql", "confusion_counts")
        rows: [{detector: d, split: test, tp: 1, fp: 3, fn: 0, tn: 0}]
      - input: ref("fraudsql", "score_steps")
        rows:
          - {
              detector: d, split: test, frauds: 1, authentic: 3, tp: 1, fp: 3,
              all_frauds: 1, all_authentic: 3, authentic_weight: 2.3333333333333335,
            }
    expect:
      rows:
        - {average_precision: 0.25, real_average_precision: 0.125, roc_auc: 0.5, f2: 0.625, mcc: 0}
