{# The columns of the model row_features that detectors use: each name, the roles that it reads, and its words. #}
{% macro row_features() %}
    {{ return([
        ("Hour", ["time"], "in hour {} of the day"),
        ("log_amount", ["amount"], "the amount is {10}"),
        ("is_refund", ["amount"], "a refund | no refund"),
    ]) }}
{% endmacro %}


{# The columns of `transactions` that features are made from. Of made_features(), only those `chosen`. #}
{% macro feature_sources(columns, chosen) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% set sources = [] %}
    {% for column in columns if column.use in ["number", "category"] %}
        {% set name, is_flag = column.name | trim | replace("{", "(") | replace(" | ", " / "), column.type == "boolean" and column.use == "number" %}
        {% do sources.append({
            "staged_name": column.staged_name,
            "input": column.name,
            "kind": "flag" if is_flag else column.use,
            "words": "{0} is true | {0} is false".format(name) if is_flag else "{d} since " ~ name if column.until
            else name if column.use == "category" else name ~ " is {}",
            "describes_card": column.describes_card,
        }) %}
    {% endfor %}
    {% for name, needs, words in fraudsql.row_features()
        if not needs | reject("in", roles) | list and (name != "is_refund" or (roles.amount.minimum or 0) < 0)
    %}
        {% set source = {"staged_name": name, "input": roles[needs[0]].name, "kind": "flag" if " | " in words else "number", "words": words} %}
        {% do source.update(
            encoding="log_amount", encoded_by="currency", words="the amount is {10} times the usual one in its currency"
        ) if name == "log_amount" and fraudsql.mixes_currencies(columns) %}
        {% do sources.append(source) %}
    {% endfor %}
    {% for name, feature in fraudsql.made_features(columns).features.items() if name in chosen %}
        {% do sources.append({
            "staged_name": name, "kind": feature.kind, "words": feature.words, "family": feature.family, "only_on": feature.get("only_on")
        }) %}
    {% endfor %}
    {{ return(sources) }}
{% endmacro %}


{# The categories among the columns and the made features, which are all kept. #}
{% macro categories(columns) %}
    {% set found = columns | selectattr("use", "eq", "category") | list %}
    {% for name, feature in (fraudsql.made_features(columns).features if columns | selectattr("holds") | list else {}).items()
        if feature.kind == "category" %}
        {% do found.append({"staged_name": name}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro candidate_features(columns, chosen, encodings) %}
    {% set query %}
        select staged_name, levels, case when levels <= 8 then level end as level
        from (select *, count(*) over (partition by staged_name) as levels from {{ encodings }} where part = 0) as counted
        group by 1, 2, 3
    {% endset %}
    {% set encoded = fraudsql.fetch(query) %}

    {% set features = [] %}
    {% for source in fraudsql.feature_sources(columns, chosen) %}
        {% do features.extend(fraudsql._category_features(source, encoded) if source.kind == "category"
            else [dict(source, name=source.staged_name)]) %}
    {% endfor %}

    {# Algorithms see only these plain names, so none of them has to quote a user's text. #}
    {% set taken = {} %}
    {% for feature in features %}
        {% set plain = modules.re.sub("[^a-z0-9]+", "_", feature.name | lower)[:40] | trim("_") %}
        {% do feature.update(feature=fraudsql.unused_name("f_" ~ (plain or "column"), taken), level=feature.get("level")) %}
        {% do fraudsql.settle_words(feature) if not feature.otherwise %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{# Up to 8 levels become a flag each, and more one number. The model category_encodings says what else there is. #}
{% macro _category_features(source, encoded) %}
    {% set name, features = source.staged_name, [] %}
    {% set levels = encoded | selectattr("staged_name", "eq", name) | selectattr("levels", "le", 8) | map(attribute="level") %}
    {% for level in levels | sort(case_sensitive=true) %}
        {% do features.append(dict(
            source,
            name=name ~ " = " ~ (level or "(missing)"),
            kind="flag",
            level=level,
            words=source.words ~ " is " ~ (level or "missing"),
            otherwise=source.words ~ " is not " ~ (level or "missing"),
        )) %}
    {% else %}
        {% set has_rarity = encoded | selectattr("staged_name", "eq", "rarity of " ~ name) | list %}
        {% do features.append(dict(
            source, name=name, kind="rate", encoding=name, encoded_by=name,
            words="this " ~ source.words ~ (" has {e} times the usual fraud rate" if has_rarity else " was seen about {e} times in training"),
        )) %}
        {% do features.append(dict(
            source, name="rarity of " ~ name, kind="rate", encoding="rarity of " ~ name, encoded_by=name,
            words="{r} of all payments have this " ~ source.words,
        )) if has_rarity and not source.describes_card %}
    {% endfor %}
    {% do features.append(dict(
        source, name="amount for " ~ name, staged_name="log_amount", kind="number", encoding="amount for " ~ name, encoded_by=name,
        words="the amount is {10} times the usual one for this " ~ source.words,
    )) if encoded | selectattr("staged_name", "eq", "amount for " ~ name) | selectattr("levels", "gt", 1) | list %}
    {{ return(features) }}
{% endmacro %}


{# For the gate: why no features, or not the wanted ones, can be made from the staged rows. #}
{% macro feature_problem(transactions, columns) %}
    {% set sources = fraudsql.feature_sources(columns, fraudsql.kept_features()) %}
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
