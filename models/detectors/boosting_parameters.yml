models:
  - name: boosting_parameters
    description: >
      Gradient-boosted trees on log loss, one row for each node of each tree and fold. The values
      of the leaves that a row reaches add up to its logit of fraud.
    columns:
      - name: fold
        description: 0 for the final model; model k learnt without the rows of fold k.
      - name: tree
        description: Tree 0 is a single leaf with the log odds of fraud.
      - name: node
        description: >
          1 is the root. A row that passes the test of node n goes to 2n, and any other to 2n + 1.
      - name: depth
        description: 0 for the root.
      - name: feature
        description: The feature that the node tests; null for a leaf.
      - name: operator
        description: "`<=` or `>`. A missing value passes neither."
      - name: threshold
        description: What the feature is compared with.
      - name: value
        description: The node's Newton step, scaled by the learning rate.
      - name: gain
        description: Twice the fall in log loss that the split promises, to second order.
      - name: fitted_rate
        description: The share of fraud among the rows that the model learnt from.
