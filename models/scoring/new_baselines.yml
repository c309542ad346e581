models:
  - name: new_baselines
    description: >
      How each detector's score and each input are spread in about 10,000 rows of training. A saved
      version keeps these, for `live_drift`.
    columns:
      - name: subject
        description: A detector's name, or an input's name in the store.
      - name: bin
        description: The bin's number. Bin -1 holds missing numbers and rare levels.
      - name: low
        description: The bin holds the numbers above this.
      - name: high
        description: It holds those up to this.
      - name: level
        description: The level of a category that it holds, in lower case.
      - name: sampled_rows
        description: The rows in it.
      - name: value_sum
        description: The sum of their numbers.
