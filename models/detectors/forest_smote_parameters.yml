models:
  - name: forest_smote_parameters
    description: >
      A random forest on real and synthetic frauds, one row for each node of each tree and fold.
      The values of the leaves that a row reaches add up to the forest's vote for fraud.
    columns:
      - name: fold
        description: 0 for the final model; model k learnt without the rows of fold k.
      - name: tree
        description: The tree's number, from 1.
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
        description: The node's share of fraud, divided by the number of trees.
      - name: gain
        description: Half the split's decrease in Gini impurity, times the node's rows.
      - name: fitted_rate
        description: The share of fraud that the vote assumes.
