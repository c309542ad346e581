models:
  - name: category_encodings
    description: The number that stands for each level of a category.
    columns:
      - name: staged_name
        description: >-
          The category's column in transactions. After "rarity of", the value is ln(1 + 10,000 x the
          level's share of rows). After "amount for", it is the level's mean log_amount.
      - name: level
        description: The value in lower case; empty for a missing one.
      - name: part
        description: The part of the fitting rows that was left out; 0 is the saved encoding.
      - name: value
        description: >-
          The log of the level's smoothed fraud rate over the whole rate. Without labels, the log of
          its count.
