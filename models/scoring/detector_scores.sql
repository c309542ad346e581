{% set plans = {} %}
{% for detector in fraudsql.fitted_detectors() %}
    {% do plans.update({detector.name: fraudsql.scoring_plan(detector)}) %}
{% endfor %}

select
    transaction_id,
    split,
    is_fraud,
    amount
    {%- for name, plan in plans.items() %}, {{ plan.score }} as {{ name }} {%- endfor %}
from
    {{ fraudsql.with_steps(ref("fraudsql", "feature_values"), fraudsql.merge_steps(plans.values())) }}
