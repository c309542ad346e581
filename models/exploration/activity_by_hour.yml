models:
  - name: activity_by_hour
    description: Activity and amounts, by hour of the day and class.
    columns:
      - name: hour
        description: 0 to 23.
      - name: is_fraud
        description: As in transactions.
      - name: transactions
        description: Rows.
      - name: total_amount
        description: The sum of their amounts.
      - name: mean_amount
        description: Their mean amount.
      - name: largest_amount
        description: Their largest amount.
