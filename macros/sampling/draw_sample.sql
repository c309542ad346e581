{#
    The samplers: what each fold's model learns from, or a weighted pool that stands for it.

        {% set pool = fraudsql.draw_sample(training, detector.options, frauds=3000, authentic=6000) %}
        select fold, sum(weight * is_fraud) / sum(weight) as fitted_rate from {{ pool }} as pool group by fold

    `options` holds the keys of sampler_options(). The sampler defines the whole sample:

        none         every row
        undersample  the rarer class, and as many rows of the other
        weights      every row, weighted by rows / (2 * rows of its class)
        smote        every row, and synthetic frauds up to the number of authentic rows

    `frauds` and `authentic` limit the rows drawn for each fold; without them the whole sample is
    returned. The weights make up for the rows left out, so a weighted sum over a pool estimates
    the sum over the whole sample. Under `smote`, real frauds take at most half of `frauds`, and
    only the synthetic rows that are drawn are made. With `priority`, an SQL expression of the
    features, authentic rows are drawn in proportion to it (see draw_by_priority).

    The result is a subquery that needs an alias. Store it with work_table to read it often.

        fold          the model that learns from the row; a row appears once for each such model
        row_hash      for further draws with uniform(); synthetic rows have their own
        is_fraud, is_synthetic (1 or 0), weight
        the features  unscaled, null where missing

    It reads the work tables `smote_*` and `untrimmed_frauds`, which the next call replaces.
#}
{% macro draw_sample(training, options, frauds=none, authentic=none, folds=none, priority=none) %}
    {% set options = dict(fraudsql.sampler_options(), **options) %}
    {% set quotas = fraudsql._sample_quotas(
        training, options.sampler, folds or training.folds, frauds, authentic
    ) %}

    {% set synthetic_rows = "\nunion all\n" ~ fraudsql._synthetic_frauds(training, options, quotas.synthetic)
        if quotas.synthetic else "" %}
    {% if folds == [0] and not (frauds or authentic or options.trim or options.sampler == "undersample") %}
        {{ return("(" ~ fraudsql._all_real_rows(training, quotas) ~ synthetic_rows ~ ")") }}
    {% endif %}

    {% set fraud_rows = fraudsql._draw_real_rows(training, 1, quotas.frauds) ~ synthetic_rows %}
    {% if options.trim %}
        {% set fraud_rows = fraudsql._trim_frauds(training, options, fraud_rows) %}
    {% endif %}

    {% if priority and options.sampler != "undersample" %}
        {% set authentic_rows = fraudsql._draw_hard_rows(training, quotas.authentic, priority) %}
    {% else %} {% set authentic_rows = fraudsql._draw_real_rows(training, 0, quotas.authentic) %}
    {% endif %}
    {{ return("(" ~ fraud_rows ~ "\nunion all\n" ~ authentic_rows ~ ")") }}
{% endmacro %}


{# The options of every algorithm that takes a sampler, with their defaults. #}
{% macro sampler_options() %}
    {{ return({
        "sampler": none,
        "neighbours": 5,
        "neighbour_candidates": 1000,
        "trim": false,
        "trim_features": 3,
        "trim_reach": 1.5,
    }) }}
{% endmacro %}


{# The weight of all authentic rows in a fold's whole sample. #}
{% macro sampled_authentic_weight(training, options, fold) %}
    {% set quotas = fraudsql._sample_quotas(training, options.sampler, [fold], none, none) %}
    {{ return(quotas.authentic[0].total_weight) }}
{% endmacro %}


{#
    For each kind of row and each fold: the rows `available`, the rows `drawn`, and the
    `total_weight` of that kind in the whole sample.
#}
{% macro _sample_quotas(training, sampler, folds, fraud_limit, authentic_limit) %}
    {% if sampler not in [none, "none", "undersample", "weights", "smote"] %}
        {% do fraudsql.fail(
            "the option sampler is none, undersample, weights or smote, not " ~ sampler ~ "."
        ) %}
    {% endif %}

    {% set quotas = {"frauds": [], "authentic": [], "synthetic": []} %}
    {% for fold in folds %}
        {% set frauds, authentic = training.frauds[fold], training.authentic[fold] %}
        {% set synthetic = [authentic - frauds, 0] | max if sampler == "smote" else 0 %}
        {% set real_limit = (fraud_limit + 1) // 2 if fraud_limit and synthetic else fraud_limit %}

        {% for kind, available, limit in [
            ("frauds", frauds, real_limit), ("authentic", authentic, authentic_limit)
        ] %}
            {% set kept = [frauds, authentic] | min if sampler == "undersample" else available %}
            {% do quotas[kind].append({
                "fold": fold,
                "available": available,
                "drawn": [kept, limit or kept] | min,
                "total_weight": (frauds + authentic) / 2 if sampler == "weights" else kept,
            }) %}
        {% endfor %}

        {% if synthetic %}
            {% set room = [fraud_limit - quotas.frauds[-1].drawn, 1] | max if fraud_limit else synthetic %}
            {% do quotas.synthetic.append({
                "fold": fold,
                "available": frauds,
                "drawn": [synthetic, room] | min,
                "total_weight": synthetic,
            }) %}
        {% endif %}
    {% endfor %}
    {{ return(quotas) }}
{% endmacro %}


{# Quotas as a relation. Its names start with an underscore, as no feature's does. #}
{% macro _quota_table(quotas) -%}
    (
        values
            {%- for quota in quotas %}
                (
                    {{ quota.fold }},
                    {{ quota.available }},
                    {{ quota.drawn }},
                    {{ fraudsql.number(quota.total_weight) }}
                )
                {{- "," if not loop.last }}
            {%- endfor %}
    ) as quotas(_fold, _available, _drawn, _total_weight)
{%- endmacro %}
