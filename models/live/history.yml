models:
  - name: history
    description: >
      The transactions that the active version computes history features from: those of its own
      training and the logged ones, each once, with the latest feedback.
    columns:
      - name: transaction_id
        description: As in `transactions` or in `decisions`, as text.
      - name: time_seconds
        description: The transaction's time, in seconds (since 1970, if the input holds dates).
      - name: amount
        description: Its amount.
      - name: card
        description: Its card, as text.
      - name: merchant
        description: Its merchant, as text.
      - name: currency
        description: The amount's currency, in lower case.
      - name: is_fraud
        description: 1 for a known fraud, 0 for authentic, null if not known.
      - name: label_seconds
        description: When its label arrived, if training was told; else the label delay holds.
