models:
  - name: tuning_scores
    description: >-
      The tuning rows, with a column for each detector: the score of a model that never saw the row.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: row_hash
        description: As in transactions.
      - name: split
        description: train or validation.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic.
      - name: amount
        description: As in transactions.
