{#
    Adds a version that shares another's models, and makes it the one that scores. `threshold` is
    for one detector. `given` has settings of the policy, which change those that the version had,
    and choose the thresholds of all its detectors. A detector whose threshold moves has no metrics.
#}
{% macro change_threshold(threshold=none, detector=none, version=none, given={}) %}
    {% set model = fraudsql.saved_model(detector, version) %}
    {% set aims = given | reject("in", ["block_precision", "capacity"]) | list %}
    {% if threshold is none and not given %}
        {% do fraudsql.fail("give a threshold, or a budget such as --alerts-per-day 50.") %}
    {% elif threshold is not none and aims %}
        {% do fraudsql.fail("give a threshold or " ~ fraudsql.setting_name(aims[0]) ~ ", not both.") %}
    {% endif %}
    {% do fraudsql._refuse_impossible_threshold(model, threshold) if threshold is not none %}

    {% set policy = fraudsql.changed_policy(model, given) %}
    {% set rechooses = aims or "block_precision" in given or threshold is not none and policy.block_precision %}
    {% set chosen = fraudsql.budget_thresholds(model, policy, aims != []) if rechooses else {} %}
    {% set rows = fraudsql.saved_version(model.version) %}
    {% for row in rows %}
        {% set new = chosen.get(row.detector, row) %}
        {% set review = threshold | float if threshold is not none and row.detector == model.detector
            else new.threshold if aims else row.threshold %}
        {# Only an alert can be blocked. #}
        {% do row.update(
            is_measured=row.is_measured and review == row.threshold,
            threshold=review,
            block_threshold=none if new.block_threshold is none else [new.block_threshold, review] | max,
        ) %}
    {% endfor %}

    {% set new_version = fraudsql.next_number("policies", "version") %}
    {% do fraudsql.append("policies", (
        "select {0}, detector, {1}, threshold, block_threshold, is_measured, {2}, {3}, {4}, true, {5} from ({6}) as changed"
    ).format(
        new_version,
        fraudsql.text(model.training),
        fraudsql.text(tojson(policy.chosen)),
        policy.capacity if "capacity" in given else model.capacity,
        model.is_bundled,
        fraudsql.dialect().now(),
        fraudsql.rows_to_select(
            rows, {"detector": "text", "threshold": "double", "block_threshold": "double", "is_measured": "boolean"}
        ),
    )) %}
    {% do fraudsql.add_promotion(new_version) if fraudsql.active_version().is_pinned %}
    {% do fraudsql.put_into_use() %}

    {% set saved = fraudsql.saved_model(model.detector, new_version) %}
    {% do fraudsql.say("version {0} now scores: it is version {1} with other thresholds.".format(new_version, model.version)) %}
    {% do fraudsql.say(fraudsql.thresholds_in_words(saved)) %}
    {% do fraudsql.say_what_to_expect(saved, policy) %}
    {{ return(new_version) }}
{% endmacro %}


{% macro thresholds_in_words(model) %}
    {{ return("{0} alerts above {1:.6g}, and {2}.{3}".format(
        model.detector,
        model.threshold,
        "blocks nothing" if model.block_threshold is none else "blocks above {0:.6g}".format(model.block_threshold),
        " The policy is " ~ fraudsql.as_flags(fromjson(model.policy)) ~ "." if fromjson(model.policy) else "",
    )) }}
{% endmacro %}


{# A detector whose parameters have a fitted rate gives probabilities. Another may name its range. #}
{% macro score_range(model) %}
    {% set is_probability = modules.re.search('"fitted_rate": ?\\d', fraudsql.saved_text(model, "parameters") or "") is not none %}
    {% set low, high = [0, 1] if is_probability
        else fraudsql.saved_profile(model).get("score_range") or [none, none] %}
    {{ return({"low": low, "high": high, "is_probability": is_probability}) }}
{% endmacro %}


{% macro _refuse_impossible_threshold(model, given) %}
    {% set threshold = given | float(1e301) %}
    {% if not -1e300 < threshold < 1e300 %}
        {% do fraudsql.fail("a threshold must be a finite number, not " ~ given ~ ".") %}
    {% endif %}
    {% set scores = fraudsql.score_range(model) %}
    {% set low, high = scores.low, scores.high %}
    {% set is_too_high = high is not none and threshold >= high %}
    {% if is_too_high or low is not none and threshold < low %}
        {% do fraudsql.fail("the scores of {0} are {1}{2}, so a threshold of {3:g} would flag {4} row. It is now {5:.6g}.".format(
            model.detector,
            "probabilities, " if scores.is_probability else "",
            "at least " ~ low if high is none else "at most " ~ high if low is none else "from " ~ low ~ " to " ~ high,
            threshold,
            "no" if is_too_high else "every",
            model.threshold,
        )) %}
    {% endif %}
{% endmacro %}
