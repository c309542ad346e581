macros:
  - name: score
    description: >-
      A SELECT of score, is_flagged, decision and a relation's own columns, from a saved model.
    arguments:
      - name: relation
        description: The rows to score.
      - name: detector
        description: A saved detector; by default the champion.
      - name: version
        description: A saved version; by default the active one.
      - name: history
        description: Earlier transactions, for history features; by default the view history.

  - name: promote
    description: An operation that pins a version, which then scores until another is promoted.
    arguments:
      - name: version
        description: Its number, or latest to lift the pin.

  - name: set_threshold
    description: >-
      An operation that saves a copy of a version with another threshold, and makes it score.
      It also takes the settings of the policy, such as alerts_per_day, as arguments.
    arguments:
      - name: threshold
        description: A score above it is flagged.
      - name: detector
        description: A saved detector; by default the champion.
      - name: version
        description: A saved version; by default the active one.

  - name: undo
    description: An operation that withdraws a scored batch or a feedback file.
    arguments:
      - name: batch
        description: Its name, as in decisions or feedback.
