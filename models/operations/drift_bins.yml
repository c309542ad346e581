models:
  - name: drift_bins
    description: >
      Histograms of each feature and of the champion's score, on hashed samples of about 2,000 rows
      of each period and 10,000 of training.
    columns:
      - name: period
        description: As in `drift_periods`; 0 is training.
      - name: subject
        description: A feature's column, or `score`.
      - name: bin
        description: >
          From 0 to 18: two for each decile of training that the value exceeds, and one for each
          that it equals. Missing values are bin -1.
      - name: sampled_rows
        description: The rows in the bin.
      - name: value_sum
        description: The sum of their values.
