-- The tuning rows, with each detector's score from a model that never saw the row.
{% for fold in fraudsql.held_out_folds(fraudsql.fitted_detectors(), ref("fraudsql", "tuning_rows"), fraudsql.folds()) %}
    {{ "union all" if not loop.first }}
    select
        transaction_id,
        row_hash,
        split,
        is_fraud,
        amount
        {%- for name, plan in fold.plans.items() %}, {{ plan.score }} as {{ name }} {%- endfor %}
    from {{ fold.rows }}
{% endfor %}
