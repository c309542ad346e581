models:
  - name: reasons_alerts
    description: >
      The alerts that `reasons` explains, with a column for each feature. Each detector has at most
      `explained_alerts`: first those outside the train and validation splits, highest score first.
    columns:
      - name: detector
        description: The detector that raised the alert.
      - name: transaction_id
        description: The transaction.
      - name: score
        description: Its score.
