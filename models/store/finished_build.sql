-- The last model of the study. While it exists, all the tables are of one run, because the gate
-- drops it when new rows come in. `fraudsql report` and `fraudsql check` ask for it.
{% for name in [
    "activity_by_hour", "activity_over_time", "amount_densities", "amount_histogram",
    "amount_recall_intervals", "backtest", "calibration", "class_balance", "curves", "drift",
    "feature_correlations", "feature_distributions", "grid_search", "metrics_by_segment",
    "new_version", "reasons", "rule_metrics", "scores", "threshold_choices",
] %}
-- depends_on: {{ ref("fraudsql", name) }}
{% endfor %}
select fingerprint
from {{ ref("fraudsql", "dataset") }}
