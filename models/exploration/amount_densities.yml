models:
  - name: amount_densities
    description: >
      The smoothed distribution of the log amount, which the report draws as violins. One row for
      each hour, class and point of an even grid of 46. Empty without a time and an amount column.
    columns:
      - name: hour
        description: The hour of the day, from 0 to 23.
      - name: is_fraud
        description: 1, 0, or null for rows without a label.
      - name: transactions
        description: All the rows of this hour and class.
      - name: log_amount
        description: The point, as a logarithm to base 10.
      - name: density
        description: The density there. It integrates to 1 for each hour and class.
