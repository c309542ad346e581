models:
  - name: gaussian_choice
    description: The features that the settings or the ranking choose for the Gaussian study.
    columns:
      - name: feature
        description: The feature's column, such as f_v14.
      - name: name
        description: Its name for people.
      - name: position
        description: As in features.
