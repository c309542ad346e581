models:
  - name: reasons
    description: >
      One row for each detector, alert in `reasons_alerts` and feature, and one for the baseline.
      An alert's shares add up to its score or, where the score is a probability, to its logit.
    columns:
      - name: detector
        description: The detector that raised the alert.
      - name: transaction_id
        description: The transaction.
      - name: rank
        description: 1 for the feature that raised the score most. Null for the baseline.
      - name: feature
        description: The feature's name. Null for the baseline, which no feature accounts for.
      - name: share
        description: What the feature adds to the score. A negative share speaks for the transaction.
      - name: value
        description: >
          The feature's value, null where it is missing. A category of many levels shows its
          encoding.
      - name: usual_value
        description: The feature's mean over the train and validation rows.
      - name: words
        description: What the value says to a reviewer, in real units.
