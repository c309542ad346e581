models:
  - name: live_stability
    description: >
      How far the score and each input that the detector reads have moved from training, for each
      period and version.
    columns:
      - name: periods_ago
        description: >
          0 for the period that ends on the last logged day, 1 for the one before, and so on.
      - name: version
        description: The saved version that scored.
      - name: detector
        description: The detector that scored.
      - name: kind
        description: Either score or input.
      - name: name
        description: The detector or the column.
      - name: value
        description: The mean in the period; null for a category.
      - name: expected
        description: The mean in training.
      - name: psi
        description: The population stability index.
      - name: noise
        description: The sum of the reciprocals of the two samples' sizes.
