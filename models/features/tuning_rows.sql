{{ fraudsql.tuning_rows(ref("fraudsql", "fitting_rows")) }}
