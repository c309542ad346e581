models:
  - name: feature_sample
    description: >-
      A hashed sample of about 5,000 fitting rows of each class, with a column for each feature.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic.
