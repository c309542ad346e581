{# The staged rows' `counts`, and the `problems` that stop them from being trained on. #}
{% macro input_problems(transactions) %}
    {% set columns = fraudsql.input_columns("stg_columns") %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set query %}
        select
            count_if(is_fraud = 1) as frauds,
            count_if(is_fraud = 0) as authentic,
            count_if(split = 'validation' and is_fraud = 1) as validation_frauds,
            count_if(split = 'validation' and is_fraud = 0) as validation_authentic,
            count_if(split in ('train', 'validation') and is_fraud = 1) as fitting_frauds,
            count_if(split = 'train' and coalesce(is_fraud, 0) = 0) as training_rows,
            count(*) > 1 and min(row_hash) = max(row_hash) as are_copies
        from {{ transactions }}
    {% endset %}
    {% set counts = {} %}
    {% for name, count in fraudsql.fetch_one(query).items() %}
        {% do counts.update({name: count or 0}) %}
    {% endfor %}

    {% set problems = fraudsql.label_leaks(transactions, columns, counts) %}
    {% set problem = fraudsql._count_problem(counts, fraudsql.has_labels(roles))
        or fraudsql.rule_problem(transactions)
        or fraudsql.feature_problem(transactions, columns) %}
    {{ return({"counts": counts, "problems": problems + ([{"problem": problem}] if problem else [])}) }}
{% endmacro %}


{% macro _count_problem(counts, has_labels) %}
    {% set totals = "the table has " ~ counts.frauds ~ " frauds and " ~ counts.authentic
        ~ " authentic rows" %}
    {% if has_labels and counts.frauds == 0 %}
        {{ return(totals ~ ", so there is no fraud in validation. To train without labels, set "
            ~ fraudsql.setting_name("label") ~ " to none.") }}
    {% elif has_labels and counts.authentic == 0 %}
        {{ return(totals ~ ". If a row without a label is authentic, set "
            ~ fraudsql.setting_name("only_frauds_labelled") ~ ".") }}
    {% elif counts.are_copies %}
        {{ return("no column can be a feature: the rows differ only in ids, labels and columns that are left out.") }}
    {% elif fraudsql.setting("stage") == "inspect" %} {{ return(none) }}
    {% elif has_labels and 0 in [counts.validation_frauds, counts.validation_authentic] %}
        {{ return("there is no " ~ ("authentic row" if counts.validation_frauds else "fraud")
            ~ " in validation to choose a threshold on: " ~ totals ~ ". Use more rows, or another "
            ~ fraudsql.setting_name("split") ~ ".") }}
    {% elif counts.training_rows < 2 %}
        {{ return("training needs at least 2 rows that aren't frauds, and has "
            ~ counts.training_rows ~ ".") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
