models:
  - name: dataset
    description: One row of facts about the table and this run.
    columns:
      - name: transactions
        description: Rows.
      - name: frauds
        description: Rows labelled fraud.
      - name: authentic
        description: Rows labelled authentic.
      - name: amount_sum
        description: The sum of the amounts.
      - name: days
        description: The days that have a transaction.
      - name: last_day
        description: The latest value of Day.
      - name: has_labels
        description: There is a label column or a table of labels.
      - name: split_kind
        description: anomaly, holdout, time, column, or none without labels.
      - name: table_fraud_rate
        description: The share of fraud among the labelled rows.
      - name: fraud_rate
        description: The share of fraud in real traffic. The setting fraud_rate, else the table's.
      - name: sampling_weight
        description: The authentic rows of real traffic that each one in the table stands for.
      - name: fingerprint
        description: A digest of the rows and their labels, in any order.
      - name: settings
        description: Every setting, as JSON.
