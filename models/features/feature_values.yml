models:
  - name: feature_values
    description: >-
      Every transaction's features, one column for each, with the saved category encodings.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: row_hash
        description: As in transactions.
      - name: is_fraud
        description: As in transactions.
      - name: split
        description: As in transactions.
      - name: amount
        description: As in transactions.
