-- Each row with the part that it is held out with, or 0 if nothing is fitted on it. Under the time
-- split the validation rows are part 1, and the training rows share the others.
{{ config(materialized="view") }}

{% set transactions = fraudsql.local_ref("transactions") %}
{% set is_by_time = fraudsql.dataset().split_kind == "time" %}
{% set parts = fraudsql.setting("folds") %}
{% set fitting = "(select * from " ~ transactions ~ " where split in ('train', 'validation')) as fitting" %}
{% set draw = fraudsql.part_draw(fitting) %}

{# Frauds are cut at the quantiles of their draws, so that every part gets an equal number. #}
{% set cuts = {} %}
{% for part in range(1, parts) %}
    {% do cuts.update({"cut_" ~ part: "coalesce({0}, {1})".format(
        fraudsql.dialect().quantile(draw, fraudsql.number(part / parts)), fraudsql.number(part / parts)
    )}) %}
{% endfor %}
{% set cuts = fraudsql.fetch_one("select " ~ fraudsql.select_list(cuts) ~ " from " ~ fitting ~ " where is_fraud = 1") %}

select
    *,
    case
        when split is null or split = 'test'
        then 0
        {%- if is_by_time %} when split = 'validation' then 1 {%- endif %}
        when is_fraud = 1 or {{ "card" in draw }}
        then
            {{ 2 if is_by_time else 1 }}
            {%- for cut in cuts.values() %}
                + cast({{ draw }} > {{ fraudsql.number(cut) }} as int)
            {%- endfor %}
        else {{ 2 if is_by_time else 1 }} + cast(floor({{ draw }} * {{ parts }}) as int)
    end as fraudsql_part,
    coalesce({{ is_by_time }} and split = 'validation', false) as fraudsql_is_later
from {{ transactions }}
