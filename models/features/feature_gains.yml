models:
  - name: feature_gains
    description: Each feature that fraudsql could make of this table, and whether detectors use it.
    columns:
      - name: name
        description: Its name, which is its column in `transactions` if it is kept.
      - name: family
        description: What it is about, such as places or known frauds.
      - name: key
        description: The entity or category that it measures, as its formula calls it.
      - name: key_columns
        description: The columns of `transactions` behind that key, as JSON.
      - name: formula
        description: Its SQL, with calls that measure the past. macros/features/measures.sql explains them.
      - name: gain
        description: How much it lowered the loss in a short run of boosting; null if none was run.
      - name: is_kept
        description: Detectors use it.
