models:
  - name: amount_histogram
    description: >
      The amount before and after the log, each in 40 bins of equal width. One row for each scale,
      class and bin that holds transactions. Empty without an amount column.
    columns:
      - name: scale
        description: The column of `transactions` that is binned, `amount` or `log_amount`.
      - name: is_fraud
        description: 1, 0, or null for rows without a label.
      - name: bin_start
        description: The lower edge, which belongs to the bin.
      - name: bin_end
        description: The upper edge, which belongs only to the last bin.
      - name: transactions
        description: The rows of the class in the bin.
      - name: share
        description: Their share of the class.
