models:
  - name: mahalanobis_parameters
    description: >
      The centre and shape of usual transactions, after each feature x becomes asinh((x - median) /
      scale). One row for each feature.
    columns:
      - name: position
        description: The feature's place in the matrix, from 1.
      - name: feature
        description: The column of `feature_values`.
      - name: median
        description: The median of the usual rows, which also stands in for a missing value.
      - name: scale
        description: Three robust standard deviations. Beyond it the feature counts logarithmically.
      - name: centre
        description: The mean of the transformed feature, without the farthest rows.
      - name: inverse_covariance
        description: The feature's row of the inverse covariance matrix, as a list.
