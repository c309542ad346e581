models:
  - name: transactions
    description: >-
      One row for each input row. Beside the columns described here it has those that features are
      made from, under their own names, and the history features.
    columns:
      - name: transaction_id
        description: >-
          The id column; else the row's number in a file, from 1; else its hash and occurrence.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic, null if not yet known.
      - name: split
        description: train, validation or test; null for a row that is only scored.
      - name: is_reviewed
        description: >-
          Only feedback labels it, and feedback covers few such rows. So it may be trained on, but
          counts towards no threshold, test figure or fraud rate.
      - name: is_mature
        description: All labels of its day have had time to arrive.
      - name: label_seconds
        description: When its label arrived, in the unit of time_seconds; null if nothing says.
      - name: is_held_out
        description: A test row whose label history features may not use.
      - name: row_hash
        description: A hash of the row's facts and inputs, from which every seeded choice is drawn.
      - name: time_seconds
        description: The time column in seconds; since 1970 if it holds dates.
      - name: occurred_at
        description: The time in UTC, if the column holds dates.
      - name: amount
        description: The amount; negative for a refund.
      - name: card
        description: The card, as text.
      - name: merchant
        description: The merchant, as text.
      - name: currency
        description: The amount's currency, in lower case.
      - name: Day
        description: Whole days in time_seconds.
      - name: Hour
        description: The hour of the day, 0 to 23.
      - name: Minute
        description: 0 to 59.
      - name: Second
        description: 0 to 59.
      - name: log_amount
        description: log10(amount + 0.001). A refund counts by its size.
      - name: is_refund
        description: 1 if the amount is negative.
