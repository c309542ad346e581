models:
  - name: gaussian_moments
    description: >-
      One row, with the columns mean_<feature> and stddev_<feature> for each feature of the study.
      The standard deviation is that of the population.
    columns:
      - name: authentic_rows
        description: The rows that they are measured on.
