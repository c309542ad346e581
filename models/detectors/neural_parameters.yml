models:
  - name: neural_parameters
    description: A network with one hidden layer. One row for each fold, hidden unit and input.
    columns:
      - name: fold
        description: The fold that the model left out. Model 0 is the final one.
      - name: unit
        description: The hidden unit, from 1.
      - name: position
        description: 0 for the unit's bias, then the features from 1.
      - name: feature
        description: The column of `feature_values`; null at position 0.
      - name: mean
        description: What is subtracted from the feature, and what stands in for a missing value.
      - name: stddev
        description: What the feature is then divided by.
      - name: clip
        description: Standard scores are held within plus or minus this.
      - name: weight
        description: The weight from the input to the unit.
      - name: output_weight
        description: The weight from the unit to the logit, after calibration.
      - name: output_bias
        description: The logit's constant, after calibration.
      - name: fitted_rate
        description: The share of fraud that the logit is calibrated to.
