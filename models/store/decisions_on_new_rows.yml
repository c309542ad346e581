models:
  - name: decisions_on_new_rows
    description: >
      The champion's decisions on the rows that the setting `new_rows` names; empty without it.
      Building it also adds them to the log.
    columns:
      - name: id
        description: The value of the id column, as text; null without one.
      - name: row_number
        description: The row's place in a file; in a relation, a number made from its values.
      - name: score
        description: Higher is more suspicious.
      - name: decision
        description: One of allow, review and block.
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
      - name: rule
        description: The rule that decided; null where the model did.
