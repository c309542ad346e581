models:
  - name: active_rules
    description: The rules in force, whichever version scores. docs/features-and-rules.md describes them.
    columns:
      - name: precedence
        description: >-
          The order in which they are tried, from 1: block rules, allow rules, review rules, and
          within each the oldest first.
      - name: name
        description: What the log calls it.
      - name: action
        description: One of allow, review and block.
      - name: condition
        description: Its SQL, as it was written; null if it has only a list.
      - name: list_column
        description: The column that is looked up in its list, if it has one.
      - name: inputs
        description: What each of its names stands for, as JSON.
      - name: revision
        description: Counts the changes to all rules. Its list is under this number in rule_values.
      - name: added_at
        description: When it was added, in UTC.
