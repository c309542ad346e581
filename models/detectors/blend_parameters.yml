models:
  - name: blend_parameters
    description: The detectors that the blend adds up, with their weights.
    columns:
      - name: fold
        description: Always 0. The same weights serve the members' models of every fold.
      - name: member
        description: The detector's name.
      - name: votes
        description: Its votes. Each weighs one standard deviation of its evidence.
      - name: weight
        description: What its evidence is multiplied by.
      - name: member_rate
        description: >-
          The fraud rate that it was fitted at. Its evidence is its logit less the logit of this
          rate; an anomaly detector's is its score.
      - name: intercept
        description: What is added to the weighted sum.
      - name: fitted_rate
        description: The real fraud rate, where the sum is a logit.
