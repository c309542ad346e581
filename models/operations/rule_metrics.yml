models:
  - name: rule_metrics
    description: >
      One row for each of the setting `rules`, judged on the test split. Without labels it counts
      alerts among all rows, and the other figures are null.
    columns:
      - name: rule_name
        description: The rule's name.
      - name: rule_condition
        description: Its SQL condition.
      - name: alerts
        description: The rows that meet the condition.
      - name: frauds_caught
        description: The frauds among them.
      - name: precision
        description: The share of its alerts that would be fraud at the real fraud rate.
      - name: recall
        description: The share of the frauds that it catches.
      - name: caught_amount
        description: The money in the frauds caught. Null without an amount column.
      - name: missed_amount
        description: The money in the other frauds.
      - name: extra_alerts
        description: Its alerts that the champion doesn't raise.
      - name: extra_frauds
        description: The frauds that it catches and the champion misses.
      - name: extra_amount
        description: The money in those frauds.
