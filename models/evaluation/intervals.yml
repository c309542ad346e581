models:
  - name: intervals
    description: Bayesian bootstrap intervals on the test rows, at the real fraud rate.
    columns:
      - name: detector
        description: The detector's name.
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
