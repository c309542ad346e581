models:
  - name: gaussian_scores
    description: Each transaction's log density. The detector's score is minus that.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: split
        description: As in transactions.
      - name: is_fraud
        description: As in transactions.
      - name: log_density
        description: The sum of its features' log densities. Lower is more suspicious.
