models:
  - name: feature_distributions
    description: A histogram of each feature for each class, from feature_sample.
    columns:
      - name: name
        description: The feature's name.
      - name: is_fraud
        description: 1 for fraud, 0 for authentic.
      - name: bin_start
        description: Where the bin starts. The first bin also takes lower values.
      - name: bin_end
        description: Where it ends. The last bin also takes higher values.
      - name: share
        description: The share of the class in the bin.
