models:
  - name: active_version
    description: >-
      One row: the version that scores.
    columns:
      - name: version
        description: Null before the first training.
      - name: is_pinned
        description: A promotion holds it in place.
      - name: training
        description: Names its models and its open cases in the store.
      - name: saved_at
        description: When it was saved, in UTC.
      - name: capacity
        description: The cards that the team checks in a day.
      - name: history_key
        description: Names the training's rows in the store's history.
      - name: holds_dates
        description: The time column holds dates.
      - name: label_delay_days
        description: The setting of that name.
