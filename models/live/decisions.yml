models:
  - name: decisions
    description: >
      One row for each transaction and each saved model that scored it. The store's table of the
      same name also has the row's inputs and features.
    columns:
      - name: transaction_id
        description: The id as text or, without one, the batch's fingerprint and the row number.
      - name: version
        description: The saved version that scored.
      - name: detector
        description: The detector that scored.
      - name: score
        description: Higher is more suspicious.
      - name: decision
        description: One of allow, review and block.
      - name: is_flagged
        description: Whether the decision is review or block.
      - name: decided_at
        description: When the row was logged, in UTC.
      - name: id
        description: The value of the id column, as text; null without one.
      - name: batch
        description: >
          A fingerprint of the values and the order of the rows that were scored together.
      - name: row_number
        description: Its place in the batch.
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
      - name: is_first
        description: Whether this entry is the one that joins the history.
      - name: rule
        description: The rule that decided; null where the model did.
