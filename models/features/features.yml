models:
  - name: features
    description: One row for each feature.
    columns:
      - name: feature
        description: Its column in feature_values and fitting_rows.
      - name: name
        description: Its name for people.
      - name: position
        description: Its place among the features that are used, from 1.
      - name: kind
        description: number, flag (0 or 1) or rate (an encoded category).
      - name: input
        description: The source's column that it comes from.
      - name: staged_name
        description: The column of transactions that it comes from.
      - name: level
        description: The category's level that a flag stands for.
      - name: is_by_currency
        description: It is measured from its currency's mean, which category_encodings holds.
      - name: is_constant
        description: It doesn't vary in the fitting rows, so it is left out.
      - name: low
        description: A lower value counts as this. Null unless a few lay far below the rest.
      - name: high
        description: The same for higher values.
      - name: mean
        description: Its mean over the fitting rows.
      - name: stddev
        description: Its population standard deviation over them.
