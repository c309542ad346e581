{{ fraudsql.rank_features(ref("fraudsql", "feature_sample"), fraudsql.usable_features()) }}
