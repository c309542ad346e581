models:
  - name: class_balance
    description: The classes in each split.
    columns:
      - name: split
        description: As in transactions.
      - name: transactions
        description: Rows.
      - name: frauds
        description: Rows labelled fraud.
      - name: authentic
        description: Rows labelled authentic.
      - name: fraud_rate
        description: The share of fraud among the labelled rows.

unit_tests:
  - name: unlabelled_rows_are_neither_class
    model: class_balance
    given:
      - input: ref("fraudsql", "transactions")
        format: sql
        rows: >-
          select * from (values ('test', 1), ('test', 0), (null, null)) as given(split, is_fraud)
    expect:
      rows:
        - {split: test, transactions: 2, frauds: 1, authentic: 1, fraud_rate: 0.5}
        - {split: null, transactions: 1, frauds: 0, authentic: 0, fraud_rate: null}
