models:
  - name: feature_ranking
    description: >-
      How well each feature alone separates the classes in feature_sample, which has no test rows.
    columns:
      - name: rank
        description: 1 for the best.
      - name: name
        description: The feature's name.
      - name: separation
        description: >-
          From 0 to 1: how far frauds lie to one side of the authentic rows, or outside them on
          both.
      - name: roc_auc
        description: The chance that a fraud has the higher value.
      - name: varies
        description: The authentic rows have more than one value.
