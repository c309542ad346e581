models:
  - name: encoded_rows
    description: >-
      Every transaction, with a column for each feature. A fitting row's categories are encoded
      without its own part's labels.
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
      - name: is_reviewed
        description: As in transactions.
      - name: encoding_part
        description: The part of category_encodings that encodes this row.
