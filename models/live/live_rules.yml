models:
  - name: live_rules
    description: What each rule decided in each period of the log, beside the model's own decisions.
    columns:
      - name: period_start
        description: As in `live_metrics`.
      - name: version
        description: The saved version that scored.
      - name: rule
        description: The rule's name.
      - name: decision
        description: One of allow, review and block.
      - name: transactions
        description: The rows that it decided.
      - name: frauds
        description: Those that feedback calls fraud.
      - name: extra_alerts
        description: Those that it flagged and the model would have allowed.
      - name: extra_frauds
        description: The frauds among the extra alerts.
      - name: spared_alerts
        description: Those that it allowed and the model would have flagged.
      - name: missed_frauds
        description: The frauds among the spared alerts.
      - name: fraud_amount
        description: The amount of the extra or the missed frauds; null with several currencies.
      - name: is_mature
        description: Whether the label delay has passed since the period's end.
