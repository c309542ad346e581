models:
  - name: scores
    description: One row for each detector and transaction.
    columns:
      - name: detector
        description: The detector's name.
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: score
        description: >-
          Higher is more suspicious. A supervised detector's is the probability of fraud in real
          traffic.
      - name: is_flagged
        description: The score is above the detector's threshold.
