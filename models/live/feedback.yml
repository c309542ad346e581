models:
  - name: feedback
    description: >
      Every verdict that has been recorded and not withdrawn. Building it adds the new and changed verdicts that the
      setting `feedback` names, and never drops one.
    columns: &columns
      - name: transaction_id
        description: As in `transactions` or in `decisions`, as text.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic.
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
      - name: revision
        description: Counts a transaction's verdicts from 1. The highest holds.
      - name: recorded_at
        description: When the verdict was stored, in UTC.
      - name: batch
        description: The name of the file that brought it, for `fraudsql undo`.
      - name: reviewer
        description: Who gave the verdict, if the file or the setting `reviewer` said so.
      - name: note
        description: The reviewer's note.

  - name: verdicts
    description: The latest row of `feedback` for each transaction.
    columns: *columns
