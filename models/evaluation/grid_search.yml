models:
  - name: grid_search
    description: >
      The cross-validation of each detector that tried several penalties. One row for each detector,
      penalty and fold. An algorithm takes part by having a macro `search_<algorithm>(detector)`, a
      SELECT of `penalty`, `fold`, `average_precision` and `is_best`.
    columns:
      - name: detector
        description: The name of the detector.
      - name: penalty
        description: The strength of regularisation that was tried.
      - name: fold
        description: The fold that was left out of the fit, and is judged here.
      - name: average_precision
        description: On that fold, without resampling, at the real fraud rate.
      - name: mean_average_precision
        description: The mean over the penalty's folds.
      - name: is_best
        description: Whether the penalty has the highest mean, and so is the one used.
