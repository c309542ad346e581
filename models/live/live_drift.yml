models:
  - name: live_drift
    description: >
      Each period of the log against what the version's training expects.
    columns:
      - name: period_start
        description: >
          The period's first day: a date or, where the time is a count, a day's number.
      - name: version
        description: The saved version that scored.
      - name: detector
        description: The detector that scored.
      - name: kind
        description: One of input, score, alert_rate and precision.
      - name: name
        description: The column or, for the other kinds, the detector.
      - name: value
        description: The rate, or the mean, in the period; null for a category.
      - name: expected
        description: The same in training.
      - name: psi
        description: The population stability index of an input or the score.
      - name: has_drifted
        description: Whether the change is past its limit and beyond chance.
      - name: is_mature
        description: Whether the label delay has passed since the period's end.
      - name: is_problem
        description: >
          Whether it has drifted lately under the version in use, which makes `fraudsql monitor`
          exit 1.
