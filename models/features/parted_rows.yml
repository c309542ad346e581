models:
  - name: parted_rows
    description: The columns of `transactions`, and the part that each row is held out with.
    columns:
      - name: fraudsql_part
        description: From 1 for a train or validation row, and 0 for any other.
      - name: fraudsql_is_later
        description: A validation row of the time split, from which no earlier row's encoding learns.
