models:
  - name: feature_correlations
    description: >
      One row for each class and ordered pair of features, measured on `feature_sample`. It covers
      the 30 best features of `feature_ranking` or, without labels, the first 30. A pair is left
      out of a class in which either feature is constant.
    columns:
      - name: is_fraud
        description: 1 or 0; always 0 in a table without labels.
      - name: name
        description: One feature.
      - name: other_name
        description: The other.
      - name: correlation
        description: Pearson's r over the rows that have both values.
