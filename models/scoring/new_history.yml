models:
  - name: history_of_training
    description: >
      The last training's transactions, in the order of time. It is empty unless the input has a
      time and a card or merchant.
    columns:
      - name: transaction_id
        description: As in `transactions`, as text.
      - name: id
        description: The value of the id column, as text; null without one.
      - name: time_seconds
        description: The transaction's time, in seconds (since 1970, if the input holds dates).
      - name: amount
        description: Its amount.
      - name: card
        description: Its card, as text.
      - name: merchant
        description: Its merchant, as text.
      - name: is_fraud
        description: The label that training used.
