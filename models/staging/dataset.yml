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
      - name: fitting_frauds
        description: The frauds in train and validation, without reviewed rows.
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
      - name: is_reweighted
        description: >-
          The split samples by class, or the setting fraud_rate says that the table does.
      - name: table_fraud_rate
        description: The table's share of fraud, found without a test label.
      - name: fraud_rate
        description: The share of fraud in real traffic. The setting fraud_rate, else the table's.
      - name: test_fraud_rate
        description: >-
          The share of fraud that test figures are given at. Unless is_reweighted, it is the test
          rows' own.
      - name: sampling_weight
        description: The authentic rows of real traffic that each one in the table stands for.
      - name: fingerprint
        description: A digest of the rows, their ids and their labels, in any order.
      - name: settings
        description: Every setting, as JSON.
