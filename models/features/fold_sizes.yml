models:
  - name: fold_sizes
    description: How many fitting rows each fold and class has.
    columns:
      - name: fold
        description: As in fitting_rows.
      - name: is_fraud
        description: As in fitting_rows.
      - name: transactions
        description: The number of rows.
