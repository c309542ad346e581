models:
  - name: model_promotions
    description: Each promotion of a version.
    columns:
      - name: promotion
        description: Counts them, from 1.
      - name: version
        description: The version that it pinned; 0 lifted the pin.
      - name: promoted_at
        description: When, in UTC.
