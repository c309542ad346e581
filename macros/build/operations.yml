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

  - name: compare
    description: An operation that scores two versions on the labelled rows that neither learnt from.
    arguments:
      - name: a
        description: A version.
      - name: b
        description: Another. The difference is b less a.
      - name: detector
        description: A detector that both have; by default each one's champion.

  - name: undo
    description: An operation that withdraws a scored batch or a feedback file.
    arguments:
      - name: batch
        description: Its name, as in decisions or feedback.

  - name: add_rule
    description: An operation that adds a rule, or replaces the one of its name.
    arguments:
      - name: name
        description: What the log calls it.
      - name: then
        description: One of allow, review and block.
      - name: when
        description: A SQL condition over the input's columns, the features and the score.
      - name: column
        description: The column to look up in a list.
      - name: values
        description: The table or the file that holds the list.
      - name: dry_run
        description: Only say what the rule would have done on recent rows.

  - name: remove_rule
    description: An operation that removes a rule.
    arguments:
      - name: name
        description: Its name, as in active_rules.

  - name: explain
    description: An operation that prints a logged decision as it was made.
    arguments:
      - name: id
        description: The transaction_id, as in decisions.

  - name: forget
    description: An operation that erases rows from the store and the study, for good.
    arguments:
      - name: before
        description: Erase the rows before this date.
      - name: card
        description: Erase the rows of this card.
      - name: dry_run
        description: Only count them.

  - name: review_cases
    description: >-
      A SELECT of the review queue with reasons in words, each card's recent transactions and the
      input's own columns.
    arguments:
      - name: relation
        description: Rows of review_queue or review_queue_ranking; by default the queue's latest day.

  - name: stored_rows
    description: >-
      A SELECT of the active version's training rows and the logged rows, in the columns of its
      training table. A model that holds it can be the source of the next training.
