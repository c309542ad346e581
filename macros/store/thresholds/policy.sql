{#
    How scores become decisions: a value for each setting of the group `policy`. `chosen` has those
    that the user set, now or before; `carried` those from before; and `dropped` those from before
    that a table with these roles doesn't allow.
#}
{% macro policy(roles=none, given=none, earlier=none) %}
    {% set roles = fraudsql.by_role(fraudsql.input_columns()) if roles is none else roles %}
    {% set given, values = fraudsql.given_settings() if given is none else given, {} %}
    {% set policy = {"chosen": {}, "carried": {}, "dropped": {}} %}
    {% for name, about in fraudsql.settings().items() if about.group == "policy" %}
        {% do values.update({name: fraudsql.setting(name, given)}) %}
        {% do policy.chosen.update({name: values[name]}) if given.get(name, none) | lower != "none" %}
    {% endfor %}

    {# A threshold has one aim, so a new aim replaces the last. #}
    {% set replaced = ["review_cost", "fraud_cost"] if "beta" in policy.chosen
        else ["beta"] if "review_cost" in policy.chosen or "fraud_cost" in policy.chosen else [] %}
    {% set earlier = fraudsql._last_policy() if earlier is none else earlier %}
    {% for name, value in earlier.items() if given.get(name) is none and name not in replaced %}
        {% set alone = {name: value, "fraud_cost": earlier.get("fraud_cost")} if name == "review_cost" else {name: value} %}
        {% do policy["dropped" if fraudsql.policy_problem(alone, roles) else "carried"].update({name: value}) %}
    {% endfor %}
    {% do policy.chosen.update(policy.carried) %}
    {% do values.update(policy.carried) %}
    {% do policy.update(values) %}
    {{ return(policy) }}
{% endmacro %}


{# The policy of the version last saved or promoted. The bundled set and the user's own tables don't share one. #}
{% macro _last_policy() %}
    {# A deferred build may have no store of its own. #}
    {% if not fraudsql.is_store_open() %} {{ return({}) }} {% endif %}
    {% set query %}
        select policy
        from {{ fraudsql.stored("policies") }}
        left join {{ fraudsql.stored("model_promotions") }} using (version)
        where is_bundled = {{ fraudsql.setting("source") is none }}
        order by coalesce(promoted_at, saved_at) desc, version desc
        limit 1
    {% endset %}
    {{ return(fromjson(fraudsql.fetch_one(query).get("policy", "{}"))) }}
{% endmacro %}


{% macro say_what_is_carried_over(policy) %}
    {% for part, words in [
        ("carried", "The policy carries over {0}. Give a new value, or `none`, to change it."),
        ("dropped", "This table doesn't allow {0} of the last policy, so this version goes without."),
    ] if policy[part] %}
        {% do fraudsql.say(words.format(fraudsql.as_flags(policy[part]))) %}
    {% endfor %}
{% endmacro %}


{% macro as_flags(numbers) %}
    {% set options = [] %}
    {% for name, value in numbers.items() %}
        {% do options.append("--{0} {1:g}".format(name | replace("_", "-"), value | float)) %}
    {% endfor %}
    {{ return(options | join(", ")) }}
{% endmacro %}


{# SQL for allow, review or block, from the SQL of a score and a row with its two thresholds. #}
{% macro decision(score, thresholds) %}
    {{ return("case when {0} <= {1} then 'allow'{2} else 'review' end".format(
        score,
        fraudsql.number(thresholds.threshold),
        "" if thresholds.block_threshold is none
        else " when " ~ score ~ " > " ~ fraudsql.number(thresholds.block_threshold) ~ " then 'block'",
    )) }}
{% endmacro %}
