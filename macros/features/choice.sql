{% macro is_trial_possible(roles) %}
    {{ return(fraudsql.setting("history") and fraudsql.has_past(roles) and fraudsql.has_labels(roles)) }}
{% endmacro %}


{#
    The rows of the model feature_gains. With `gains` by name, the best features are kept until they
    have 99.5% of the gain of all, but at most 40. Without, a few of each kind are. The `suspects`
    are features that could tell a model which cardholders were hit, and must earn their place too.
#}
{% macro select_gains(made, gains=none, suspects=[]) %}
    {% set rows = [] %}
    {% for name, feature in made.features.items() %}
        {% do rows.append(dict(feature, formula=feature.formula or feature.expression, gain=gains.get(name, 0) if gains else none)) %}
    {% endfor %}
    {% for name in suspects %}
        {% do rows.append({"name": name, "family": "the cardholder", "gain": gains.get(name, 0)}) %}
    {% endfor %}

    {% set asked = fraudsql.setting("gaussian_features") | map("trim") | map("lower") | list %}
    {% set left = namespace(gain=0.995 * rows | map(attribute="gain") | select | sum) %}
    {% for row in (rows | sort(attribute="gain", reverse=true) if gains else rows) %}
        {% set is_earned = left.gain > 0 and loop.index <= 40 if gains
            else row.is_named or modules.re.search("_count_1h$|_new_cards_7d$|^days_since_first_.*_on_card$|^km_|^speed_", row.name) is not none %}
        {% do row.update(is_kept=is_earned or row.name | lower in asked or row.family == "your own" or row.kind == "category") %}
        {% set left.gain = left.gain - (row.gain or 0) %}
    {% endfor %}
    {{ return(fraudsql.rows_to_select(
        rows, {"name": "text", "family": "text", "key": "text", "key_columns": "text", "formula": "text", "gain": "double", "is_kept": "boolean"}
    )) }}
{% endmacro %}


{# The made features that `transactions` has: those that are kept, named for rules, or read by a rule. #}
{% macro built_features(made) %}
    {% set names = fraudsql.kept_features() | select("in", made.features) | list %}
    {% set words = modules.re.findall("\\w+", fraudsql.setting("rules").values() | join(" ") | lower) %}
    {% for name, feature in made.features.items() if feature.is_named or name in words %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# The names of the features that the model feature_gains keeps, or of those that it doesn't. #}
{% macro kept_features(is_kept=true) %}
    {{ return(fraudsql.fetch("select name from " ~ fraudsql.local_ref("feature_gains") ~ " where is_kept = " ~ is_kept) | map(attribute="name") | list) }}
{% endmacro %}
