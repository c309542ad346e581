models:
  - name: gaussian_parameters
    description: >-
      A normal distribution for each chosen feature, fitted on the authentic training rows.
    columns:
      - name: feature
        description: The feature's name.
      - name: mean
        description: Its mean.
      - name: stddev
        description: Its population standard deviation.
      - name: feature_column
        description: Its column in feature_values.
