models:
  - name: isolation_forest_parameters
    description: >
      Trees of random cuts on authentic training rows, one row for each node. The values of the
      leaves that a row reaches add up to about 0 for an ordinary row, and near 1 for an anomaly.
    columns:
      - name: fold
        description: Always 0.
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
        description: >
          1 less the path length relative to an ordinary row's, divided by the number of trees.
      - name: size
        description: How many of the tree's sampled rows reach the node.
