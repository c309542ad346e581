-- Which of the made features detectors use. macros/detectors/trial.sql ranks them. This select
-- stands where there are too few rows for that.
-- depends_on: {{ ref("fraudsql", "trial_rows") }}
{{ config(materialized="fit", meta={"fit": "try_features"}) }}

{{ fraudsql.select_gains(fraudsql.made_features(fraudsql.input_columns("stg_columns"))) }}
