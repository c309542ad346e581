models:
  - name: detector_scores
    description: One row for each transaction, with a column of scores for each detector.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: split
        description: As in transactions.
      - name: is_fraud
        description: As in transactions.
      - name: amount
        description: As in transactions.
