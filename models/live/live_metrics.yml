models:
  - name: live_metrics
    description: >
      How the logged decisions have turned out, for each period and version. A transaction counts
      as authentic until feedback says fraud, so precision reads low and recall high until the
      period is mature.
    columns:
      - name: period_start
        description: >
          The period's first day: a date or, where the time is a count, a day's number.
      - name: version
        description: The saved version that scored.
      - name: detector
        description: The detector that scored.
      - name: transactions
        description: The transactions that it scored, each once.
      - name: alerts
        description: Those sent to review or blocked.
      - name: blocks
        description: Those blocked.
      - name: reviewed_alerts
        description: The alerts that have a verdict, from a review or a chargeback.
      - name: frauds
        description: The transactions whose latest verdict is fraud.
      - name: tp
        description: The frauds among the alerts.
      - name: precision
        description: tp over alerts; null without alerts.
      - name: recall
        description: tp over frauds; null without frauds.
      - name: caught_amount
        description: The amount of the frauds among the alerts; null for several currencies.
      - name: missed_amount
        description: That of the other frauds.
      - name: is_mature
        description: Whether the label delay has passed since the period's end.
