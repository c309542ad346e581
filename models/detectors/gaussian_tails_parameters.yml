models:
  - name: gaussian_tails_parameters
    description: The tails of features that were chosen, one at a time, on the tuning rows.
    columns:
      - name: feature
        description: The feature's name.
      - name: side
        description: 1 if high values are suspicious, -1 if low ones are.
      - name: mean
        description: Its mean over the authentic training rows.
      - name: stddev
        description: Its population standard deviation over them.
      - name: step
        description: When it was chosen, from 1.
      - name: average_precision
        description: Of the tails up to this one, on a weighted sample of the tuning rows.
      - name: feature_column
        description: Its column in feature_values.
