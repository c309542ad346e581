models:
  - name: new_version
    description: The version that this build added to the store.
    columns:
      - name: version
        description: Its number.
      - name: takes_over
        description: It scores unless another version is pinned.
