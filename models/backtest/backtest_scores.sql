{{ config(materialized="fit", meta={"fit": "run_backtest"}) }}

{% for table in ["backtest_periods", "dataset", "leaderboard", "stg_columns", "input_columns", "features"] %}
-- depends_on: {{ ref("fraudsql", table) }}
{% endfor %}
{% for name in fraudsql.chosen_detectors() %}
-- depends_on: {{ fraudsql.parameter_table(name) }}
{% endfor %}
-- The materialization refits the detectors on each period, and adds their scores to these columns.
select 0 as period, '' as detector, '' as split, transaction_id, 0e0 as score
from {{ ref("fraudsql", "transactions") }}
where false
