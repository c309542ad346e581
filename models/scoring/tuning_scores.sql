{{ fraudsql.out_of_fold_scores(
    fraudsql.fitted_detectors(), ref("fraudsql", "fitting_rows"), fraudsql.folds()
) }}
