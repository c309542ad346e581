models:
  - name: backtest_decisions
    description: >
      What each detector and rule makes of each test row. Cards already known to be compromised are
      left out.
    columns:
      - name: period
        description: As in `backtest_periods`.
      - name: detector
        description: The name of the detector or the rule.
      - name: is_rule
        description: Whether it is a rule.
      - name: transaction_id
        description: The transaction.
      - name: score
        description: A rule scores 1 or 0.
      - name: is_flagged
        description: Whether it is an alert.
      - name: is_extra
        description: Whether it is an alert that the champion doesn't raise.
      - name: day
        description: The transaction's `Day`.
      - name: card
        description: Its card.
      - name: amount
        description: Its amount.
      - name: is_fraud
        description: Its label.
