{#
    The train and validation rows, each with the `part` that it is held out with.
    Frauds are cut at the quantiles of their draws, so every part gets an equal number of them.
    Under the time split the validation rows are part 1, and the training rows share the others.
#}
{% macro rows_in_parts() %}
    {% set transactions = fraudsql.local_ref("transactions") %}
    {% set is_by_time = fraudsql.dataset().split_kind == "time" %}
    {% set parts = fraudsql.setting("folds") %}
    {% set draw = fraudsql.uniform("row_hash", "fold") %}
    {% set cuts = {} %}
    {% for part in range(1, parts) %}
        {% do cuts.update({"cut_" ~ part: fraudsql.dialect().quantile(draw, fraudsql.number(part / parts))}) %}
    {% endfor %}
    {% set cuts = fraudsql.fetch_one(
        "select " ~ fraudsql.select_list(cuts) ~ " from " ~ transactions
        ~ " where is_fraud = 1 and split in ('train', 'validation')"
    ) %}
    (
        select
            *,
            case
                {%- if is_by_time %} when split = 'validation' then 1 {%- endif %}
                when is_fraud = 1
                then
                    {{ 1 + is_by_time }}
                    {%- for cut in cuts.values() %}
                        + cast({{ draw }} > {{ fraudsql.number(cut) }} as int)
                    {%- endfor %}
                else {{ 1 + is_by_time }} + cast(floor({{ draw }} * {{ parts }}) as int)
            end as fraudsql_part
        from {{ transactions }}
        where split in ('train', 'validation')
    )
{% endmacro %}


{# The models that a detector with folds fits: 0, and one without each fold. #}
{% macro folds() %}
    {{ return([0, 1] if fraudsql.dataset().split_kind == "time"
        else range(fraudsql.setting("folds") + 1) | list) }}
{% endmacro %}


{% macro dataset() %}
    {{ return(fraudsql.fetch_one("select * from " ~ ref("fraudsql", "dataset"))) }}
{% endmacro %}
