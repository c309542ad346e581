{{ fraudsql.sample_by_class(ref("fraudsql", "fitting_rows"), fraudsql.usable_features()) }}
