models:
  - name: judged_scores
    description: One row for each detector and labelled row, and one more for each tuning row.
    columns:
      - name: detector
        description: The detector's name.
      - name: split
        description: >-
          train, validation, test, or tuning: the tuning rows, scored by models that never saw them.
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic.
      - name: amount
        description: As in transactions.
      - name: score
        description: Higher is more suspicious.
