models:
  - name: tuning_rows
    description: The rows of fitting_rows where is_tuning holds, with the same columns.
