models:
  - name: leaderboard
    description: Every detector on the same test rows, at the real fraud rate.
    columns:
      - name: detector
        description: The detector's name.
      - name: is_champion
        description: >-
          It has the best average precision on the tuning rows, where the detector that is best in
          general starts ahead. Test rows play no part.
      - name: average_precision
        description: As real_average_precision in metrics.
      - name: precision
        description: As real_precision in metrics.
      - name: recall
        description: The share of frauds flagged.
      - name: f2
        description: As real_f2 in metrics.
      - name: average_precision_low
        description: The lower end of the 95% interval of average precision.
      - name: average_precision_high
        description: The upper end.
      - name: precision_low
        description: The lower end of the 95% interval of precision.
      - name: precision_high
        description: The upper end.
      - name: recall_low
        description: The lower end of the 95% interval of recall.
      - name: recall_high
        description: The upper end.
      - name: f2_low
        description: The lower end of the 95% interval of F2.
      - name: f2_high
        description: The upper end.
      - name: roc_auc
        description: As in metrics.
      - name: amount_recall
        description: The share of the frauds' amount that is flagged.
      - name: test_frauds
        description: The number of frauds behind these figures.
      - name: tuning_average_precision
        description: Average precision on the tuning rows.
      - name: threshold
        description: A higher score is flagged.
