models:
  - name: live_outcomes
    description: >
      Each logged transaction, once for each version that scored it, with its period and its
      verdict. Where several detectors of a version scored it, the champion's decision counts, or
      else the first.
    columns:
      - name: period_start
        description: >
          The period's first day: a date or, where the time is a count, a day's number.
      - name: periods_ago
        description: >
          0 for the period that ends on the last logged day, 1 for the one before, and so on.
      - name: days_ago
        description: The days from its own to the last logged day.
      - name: is_mature
        description: Whether the label delay has passed since the period's end.
      - name: transaction_id
        description: As in `decisions`.
      - name: version
        description: The saved version that scored.
      - name: detector
        description: The detector that scored.
      - name: training
        description: The training that the version's models come from.
      - name: score
        description: Higher is more suspicious.
      - name: threshold
        description: The version's threshold for that detector.
      - name: decision
        description: One of allow, review and block.
      - name: is_flagged
        description: Whether the decision is review or block.
      - name: rule
        description: The rule that decided; null where the model did.
      - name: decided_at
        description: When the row was logged, in UTC.
      - name: batch
        description: The batch that it came in.
      - name: row_number
        description: Its place in the batch.
      - name: time_seconds
        description: Its time, in seconds.
      - name: amount
        description: Its amount.
      - name: currency
        description: The amount's currency.
      - name: card
        description: Its card.
      - name: verdict
        description: >
          The latest feedback, which is 1 for fraud and 0 for authentic. Null without any.
