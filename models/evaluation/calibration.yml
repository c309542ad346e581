models:
  - name: calibration
    description: Predicted against observed fraud rates in real traffic, by band of probability.
    columns:
      - name: detector
        description: The detector's name.
      - name: split
        description: tuning or test.
      - name: lowest_score
        description: The band's lowest probability.
      - name: highest_score
        description: Its highest.
      - name: transactions
        description: Rows in the band.
      - name: frauds
        description: Frauds in the band.
      - name: predicted_rate
        description: Their mean probability.
      - name: observed_rate
        description: Their share of fraud.
