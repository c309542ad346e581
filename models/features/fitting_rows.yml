models:
  - name: fitting_rows
    description: >-
      The train and validation rows that detectors learn from, with a column for each feature. A
      row's categories are encoded without its own part's labels.
    columns: &columns
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: row_hash
        description: As in transactions.
      - name: is_fraud
        description: 1 for fraud; else 0, also where the table has no labels.
      - name: split
        description: train or validation.
      - name: amount
        description: As in transactions.
      - name: fold
        description: The model that doesn't learn from this row; -1 if all do.
      - name: encoding_part
        description: The part of category_encodings that encodes this row.
      - name: is_tuning
        description: The row helps to choose thresholds, blend weights and the champion.

  - name: tuning_rows
    description: The rows of fitting_rows where is_tuning holds.
    columns: *columns
