{#
    The features of `gaussian`: those that the setting names, else the reference nine on ULB's
    columns, else the best nine of the ranking that separate at least half as well as its first.
#}
{% macro gaussian_features(features, ranking) %}
    {% set ranking = ranking | selectattr("varies") | sort(attribute="rank") %}
    {% set staged_names = features | map(attribute="staged_name") | map("lower") | list %}
    {% set ulb_names = ["hour"] %}
    {% for number in range(1, 29) %} {% do ulb_names.append("v" ~ number) %} {% endfor %}

    {% set names = fraudsql.setting("gaussian_features") | map("trim") | map("lower") | list %}
    {% if not names and not ulb_names | reject("in", staged_names) | list %}
        {% set names = ["v4", "v11", "v12", "v14", "v16", "v17", "v18", "v19", "hour"] %}
    {% endif %}
    {% set best = ranking[:9] | selectattr("separation", "ge", ranking[0].separation / 2)
        | map(attribute="name") | list if ranking else features | map(attribute="name") | list %}

    {% set chosen = [] %}
    {% for feature in features
        if (feature.staged_name | lower in names if names else feature.name in best)
    %}
        {% do chosen.append(feature) %}
    {% endfor %}
    {{ return(chosen) }}
{% endmacro %}
