models:
  - name: stg_transactions
    description: >-
      The source's rows under the names of `transactions`, before the split. It is not stored.
    columns:
      - name: given_split
        description: The value of the split column, in lower case.
      - name: split_draw
        description: A number between 0 and 1, drawn from the seed and row_hash.
