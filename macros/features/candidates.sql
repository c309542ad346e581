{# The columns of the model row_features that detectors use: each name, the roles that it reads, and its kind. #}
{% macro row_features() %}
    {{ return([
        ("Hour", ["time"], "number"),
        ("log_amount", ["amount"], "number"),
        ("is_refund", ["amount"], "flag"),
    ]) }}
{% endmacro %}


{# The columns of `transactions` that features are made from, with the input behind each. #}
{% macro feature_sources(columns) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set sources = [] %}
    {% for column in columns if column.use %}
        {% do sources.append({"staged_name": column.staged_name, "input": column.name,
            "kind": "flag" if column.type == "boolean" and column.use == "number" else column.use}) %}
    {% endfor %}
    {% for name, needs, kind in fraudsql.row_features()
        if not needs | reject("in", roles) | list and (name != "is_refund" or (roles.amount.minimum or 0) < 0)
    %}
        {% do sources.append({"staged_name": name, "input": roles[needs[0]].name, "kind": kind,
            "is_by_currency": name == "log_amount" and fraudsql.mixes_currencies(columns)}) %}
    {% endfor %}
    {% for feature in fraudsql.history_features(columns) %}
        {% do sources.append({
            "staged_name": feature.name, "input": roles[feature.roles[0]].name, "kind": feature.kind
        }) %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}


{# A category of up to 8 levels becomes a flag for each. One of more levels becomes one number. #}
{% macro candidate_features(columns, encodings) %}
    {% set query %}
        select staged_name, level
        from (
            select *, count(*) over (partition by staged_name) as levels
            from {{ encodings }}
            where part = 0 and staged_name <> 'log_amount'
        ) as counted
        where levels <= 8
    {% endset %}
    {% set few_levels = fraudsql.fetch(query) %}

    {% set features = [] %}
    {% for source in fraudsql.feature_sources(columns) %}
        {% set levels = few_levels | selectattr("staged_name", "eq", source.staged_name)
            | map(attribute="level") | sort(case_sensitive=true) %}
        {% for level in levels %}
            {% do features.append(dict(
                source, kind="flag", level=level, name=source.staged_name ~ " = " ~ (level or "(missing)")
            )) %}
        {% else %}
            {% do features.append(dict(
                source,
                kind="rate" if source.kind == "category" else source.kind,
                level=none,
                name=source.staged_name,
            )) %}
        {% endfor %}
    {% endfor %}

    {# Algorithms see only these plain names, so none of them has to quote a user's text. #}
    {% set taken = {} %}
    {% for feature in features %}
        {% set plain = modules.re.sub("[^a-z0-9]+", "_", feature.name | lower)[:40] | trim("_") %}
        {% do feature.update(feature=fraudsql.unused_name("f_" ~ (plain or "column"), taken)) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# For the gate: why no features, or not the wanted ones, can be made from the staged rows. #}
{% macro feature_problem(transactions, columns) %}
    {% set sources = fraudsql.feature_sources(columns) %}
    {% set names = sources | map(attribute="staged_name") | list %}
    {% for name in fraudsql.setting("gaussian_features") if name | trim | lower not in names | map("lower") %}
        {{ return(fraudsql.setting_name("gaussian_features") ~ " names " ~ name
            ~ ", which is not a feature. The features are " ~ names[:40] | join(", ") ~ ".") }}
    {% endfor %}

    {% set wanted = fraudsql.setting("gaussian_features") | map("trim") | list %}
    {% for name in wanted or names %}
        {% set query %}
            select min({{ fraudsql.quote(name) }}) < max({{ fraudsql.quote(name) }}) as varies
            from {{ transactions }}
            where split = 'train' and coalesce(is_fraud, 0) = 0
        {% endset %}
        {% if fraudsql.fetch_one(query).varies %} {{ return(none) }} {% endif %}
    {% endfor %}
    {% if wanted %}
        {{ return("each column in " ~ fraudsql.setting_name("gaussian_features")
            ~ " is constant in the training rows. Name others.") }}
    {% endif %}
    {{ return("no column can be a feature: each is constant in the training rows, has a role or is"
        ~ " left out. `fraudsql inspect` says which.") }}
{% endmacro %}
