models:
  - name: features
    description: One row for each feature.
    columns:
      - name: feature
        description: Its column in feature_values and fitting_rows.
      - name: name
        description: Its name for people.
      - name: position
        description: Its place among the features that are used, from 1.
      - name: kind
        description: number, flag (0 or 1) or rate (an encoded category).
      - name: input
        description: The source's column that it comes from; null for a made feature.
      - name: staged_name
        description: The column of transactions that it comes from.
      - name: level
        description: The category's level that a flag stands for.
      - name: encoding
        description: Its staged_name in category_encodings, if it looks a number up there.
      - name: encoded_by
        description: The column of transactions by whose level it does.
      - name: family
        description: What a made feature is about, as in feature_gains.
      - name: only_on
        description: The one engine that can run it, for a feature of your own that can't be translated.
      - name: words
        description: What it says to a reviewer, with {} for its value. For a flag, what 1 says.
      - name: otherwise
        description: What a flag's 0 says, or a count's 1.
      - name: unit
        description: How the value is shown; macros/features/words.sql lists the units.
      - name: cap
        description: The number of days that stands for that many or more.
      - name: usual
        description: Its median over a sample of the fitting rows.
      - name: is_constant
        description: It doesn't vary in the fitting rows, so it is left out.
      - name: low
        description: A lower value counts as this. Null unless a few lay far below the rest.
      - name: high
        description: The same for higher values.
      - name: mean
        description: Its mean over the fitting rows.
      - name: stddev
        description: Its population standard deviation over them.
