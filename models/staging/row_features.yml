models:
  - name: row_features
    description: >-
      The split rows with what is computed from one row's time and amount. It is not stored;
      `transactions` describes its columns.
