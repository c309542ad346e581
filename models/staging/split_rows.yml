models:
  - name: split_rows
    description: The staged rows, each with its split. It is not stored.
    columns:
      - name: split
        description: As in transactions.
