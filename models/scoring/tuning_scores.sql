{{ config(materialized="stored_in_parts") }}

{{ fraudsql.out_of_fold_scores(
    fraudsql.fitted_detectors(), ref("fraudsql", "tuning_rows"), fraudsql.folds()
) }}
