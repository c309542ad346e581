sources:
  - name: fraudsql_store
    description: >-
      What can't be rebuilt. These tables are not models, so no build replaces them; fraudsql only
      appends to them. docs/architecture.md describes the format.
    schema: "{{ target.schema }}{{ '' if target.profile_name == 'fraudsql' else '_fraudsql' }}_store"
    tables:
      - name: formats
        description: The format of the store.
      - name: saved_models
        description: One row for each training and detector, with its data and its SQL.
      - name: policies
        description: >-
          One row for each version and detector, with its thresholds. A version exists once these
          rows do.
      - name: steps
        description: What each threshold of each training's detectors did on its tuning rows.
      - name: baselines
        description: How the scores and the inputs of each training were spread.
      - name: model_promotions
        description: Each promotion, in order.
      - name: history
        description: The rows of each training that has a past, with the inputs that it read.
      - name: cases
        description: The rows of each training that are open for review, with the champion's scores.
      - name: batches
        description: Each logged batch, with the names of its columns and the changes accepted.
      - name: decisions
        description: Each logged decision, with the row's inputs and features.
      - name: feedback
        description: Each verdict.
      - name: withdrawals
        description: Each scoring and each verdict that was undone, by the time at which it was stored.
      - name: successors
        description: The decisions that joined the history in place of withdrawn ones.
      - name: rules
        description: Each rule as it was added. A row without an action removes the rule of its name.
      - name: rule_values
        description: The values of each list, by the revision of its rule.
