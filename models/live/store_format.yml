models:
  - name: store_format
    description: The format of the store. Every other model waits for this one.
    columns:
      - name: format_version
        description: Its number.
      - name: store_schema
        description: The schema that holds the store.
