{#
    Gives each feature a `low` and a `high` limit, or none. A few values far beyond all others, such
    as 999999999 for "unknown", would set the feature's whole scale. They count as the limit, which
    lies one usual range beyond the farthest ordinary value.
#}
{% macro limit_features(features, rows, encodings) %}
    {% for feature in features %}
        {% do feature.update(low=none, high=none, usual=none) %}
    {% endfor %}
    {% set numbers = features | selectattr("kind", "eq", "number") | list %}
    {% if not (numbers and fraudsql.has_rows()) %} {{ return(none) }} {% endif %}
    {% set values = "(" ~ fraudsql.select_features(rows, ["staged.row_hash"], numbers, encodings) ~ ") as candidates" %}
    {% set fences = fraudsql._fences(values, numbers) %}

    {% set measures = {} %}
    {% for name, fence in fences.items() %}
        {% set ordinary = "case when {0} between {1} and {2} then {0} end".format(
            name, fraudsql.number(fence.low), fraudsql.number(fence.high)
        ) %}
        {% set margin = fraudsql.number(fence.range) %}
        {% do measures.update({
            "low_" ~ name: "case when min({0}) < min({1}) then min({1}) - {2} end".format(name, ordinary, margin),
            "high_" ~ name: "case when max({0}) > max({1}) then max({1}) + {2} end".format(name, ordinary, margin),
        }) %}
    {% endfor %}
    {% set limits = fraudsql.fetch_one("select " ~ fraudsql.select_list(measures) ~ " from " ~ values) if fences %}
    {% for feature in numbers if feature.feature in fences and not feature.encoding %}
        {% do feature.update(low=limits["low_" ~ feature.feature], high=limits["high_" ~ feature.feature]) %}
    {% endfor %}
{% endmacro %}


{#
    Where ordinary values end, by feature: 50 times the range of the central 98% beyond that range
    or, if that is nearer, 1,000 times the range of the central 80%. Each feature also gets its median, as `usual`.
#}
{% macro _fences(values, features) %}
    {% set sql = fraudsql.dialect() %}
    {% set measures = {} %}
    {% for name in features | map(attribute="feature") %}
        {% do measures.update({name: sql.quantile(name, sql.list("1e-2, 99e-2, 1e-1, 9e-1, 5e-1"))}) %}
    {% endfor %}
    {% set total = fraudsql.fetch_one("select count(*) as total from " ~ values).total %}
    {% set quantiles = fraudsql.fetch_one(
        "select " ~ fraudsql.select_list(measures) ~ " from " ~ values
        ~ " where " ~ fraudsql.uniform("row_hash", "limits") ~ " * " ~ total ~ " <= 10000"
    ) %}

    {% for feature in features if quantiles[feature.feature] and feature.name != "Hour" %}
        {% do feature.update(usual=quantiles[feature.feature][4]) %}
    {% endfor %}

    {% set fences = {} %}
    {% for name, found in quantiles.items() if found %}
        {% for low, high, times in [(found[0], found[1], 50), (found[2], found[3], 1000)] if high > low %}
            {% set reach = times * (high - low) %}
            {% if name not in fences or reach < fences[name].reach %}
                {% do fences.update({name: {"low": low - reach, "high": high + reach, "range": high - low, "reach": reach}}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(fences) }}
{% endmacro %}


{# A feature's value within its limits. What is not a finite number stays, so that it is refused. #}
{% macro within_limits(value, feature) %}
    {% set cases = [] %}
    {% for limit, beyond in [(feature.low, "<"), (feature.high, ">")] if limit is number %}
        {% do cases.append("when {0} {1} {2} and abs({0}) <= {3} then {2}".format(
            value, beyond, fraudsql.number(limit), fraudsql.number(fraudsql.largest_number())
        )) %}
    {% endfor %}
    {{ return("case " ~ cases | join(" ") ~ " else " ~ value ~ " end" if cases else value) }}
{% endmacro %}
