models:
  - name: alpha_grid
    description: >-
      The thresholds that f2_by_threshold tries. The grid runs from 0.001 to 0.050 and widens, by
      110 decades at most, while one of its ends is best.
    columns:
      - name: alpha
        description: The density that is allowed for each feature.
      - name: log_epsilon
        description: The log density below which a row is flagged.
