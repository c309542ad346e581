models:
  - name: gaussian_features
    description: The chosen features that have a density. Empty without labels.
    columns:
      - name: feature
        description: The feature's column, such as f_v14.
      - name: name
        description: Its name for people.
      - name: position
        description: As in features.
