models:
  - name: stg_source
    description: >-
      The model or source that the setting `source` names. It exists only where that is a ref() or a
      source().
