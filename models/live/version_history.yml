models:
  - name: version_history
    description: The same as `history`, for every saved version.
    columns:
      - name: history_key
        description: As in active_version.
      - name: transaction_id
        description: As in history.
      - name: time_seconds
        description: As in history.
      - name: amount
        description: As in history.
      - name: card
        description: As in history.
      - name: merchant
        description: As in history.
      - name: currency
        description: As in history.
      - name: is_fraud
        description: As in history.
      - name: label_seconds
        description: As in history.
