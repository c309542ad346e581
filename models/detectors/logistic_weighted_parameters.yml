models:
  - name: logistic_weighted_parameters
    description: >
      Logistic regression with weights that give both classes an equal say. One row for each fold,
      penalty and term.
    columns:
      - name: fold
        description: The fold that the model left out. Model 0 is the final one.
      - name: penalty
        description: The strength of the L2 penalty, which is 1 / C in scikit-learn.
      - name: is_chosen
        description: Whether this penalty is the one that scores.
      - name: position
        description: 0 for the intercept, then the features from 1.
      - name: feature
        description: The column of `feature_values`; null at position 0.
      - name: mean
        description: What is subtracted from the feature, and what stands in for a missing value.
      - name: stddev
        description: What the feature is then divided by.
      - name: coefficient
        description: What one standard deviation of the feature adds to the logit.
      - name: fitted_rate
        description: The weighted share of fraud in the sample that the model learnt from.
      - name: average_precision
        description: On the model's left-out fold, where several penalties were tried.
