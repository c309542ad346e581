models:
  - name: settled_rows
    description: >-
      The rows of `transactions` before their history features, with their final split. It is not
      stored.
