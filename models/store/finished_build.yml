models:
  - name: finished_build
    description: One row while every table of the study is of the same run.
    columns:
      - name: fingerprint
        description: As in dataset.
