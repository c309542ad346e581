models:
  - name: trial_rows
    description: >-
      A sample of the rows, with the columns of `transactions` but for the made features. It holds
      no test row, and is empty for a table without history or labels.
