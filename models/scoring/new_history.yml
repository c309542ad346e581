models:
  - name: new_history
    description: >-
      The training rows as the store keeps them, followed by their inputs as number_<name> and
      text_<name>.
    columns:
      - name: row_key
        description: The transaction_id of `transactions`.
      - name: is_open
        description: It is unlabelled or was not fitted on, so it joins the review queue.
      - name: transaction_id
        description: The same, as text.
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
      - name: currency
        description: The amount's currency, in lower case.
      - name: is_fraud
        description: As in transactions.
      - name: is_held_out
        description: As in transactions.
      - name: label_seconds
        description: As in transactions.
