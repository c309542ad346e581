{% macro fit_blend(detector, training) %}
    {% set members = fraudsql._blend_candidates(detector) %}
    {% set is_supervised = members[0].member_rate is not none %}
    {% set rows = training.rows if is_supervised else fraudsql._at_most(training, 20000) %}
    {% set rows = fraudsql.work_table("blend_rows", "select * from " ~ rows ~ " where is_tuning") %}
    {% set evidence = fraudsql.work_table("blend_evidence", fraudsql._evidence(members, rows, training.folds)) %}

    {# A vote weighs one standard deviation of a member's evidence, whatever its scale. #}
    {% set spreads = {} %}
    {% for member in members %}
        {% do spreads.update({member.name: "stddev_pop(" ~ member.name ~ ")"}) %}
    {% endfor %}
    {% set spreads = fraudsql.fetch_one("select " ~ fraudsql.select_list(spreads) ~ " from " ~ evidence) %}
    {% for member in members %}
        {% do member.update(scale="%.7g" | format(1 / [spreads[member.name] or 1, 1e-3] | max) | float) %}
    {% endfor %}

    {% set line = {"slope": 1, "intercept": 0} %}
    {% if is_supervised %}
        {% set pool = fraudsql.ranking_pool(evidence, fraudsql._voted_mean(members), training.fraud_rate) %}
        {% do fraudsql._improve_votes(members, pool, detector.options) %}
        {% do line.update(fraudsql.calibrate(pool, fraudsql._voted_mean(members), training.fraud_rate)) %}
    {% endif %}

    {% set weights = fraudsql._vote_shares(members) %}
    {% set parameters = [] %}
    {% for member in members if member.votes %}
        {% do parameters.append(dict(
            member,
            fold=0,
            member=member.name,
            weight=line.slope * weights[member.name],
            intercept=line.intercept,
            fitted_rate=training.fraud_rate if is_supervised else none,
        )) %}
    {% endfor %}
    {{ return(fraudsql.rows_to_select(parameters, {
        "fold": "int",
        "member": "text",
        "votes": "int",
        "weight": "double",
        "member_rate": "double",
        "intercept": "double",
        "fitted_rate": "double",
    })) }}
{% endmacro %}


{# Each member's evidence on the tuning rows, from a model that never saw the row. #}
{% macro _evidence(members, rows, folds) %}
    {% for fold in fraudsql.held_out_folds(members, rows, folds) %}
        {{ "union all" if not loop.first }}
        select
            row_hash,
            is_fraud
            {%- for name, plan in fold.plans.items() %}
                , {{ plan.evidence }} as {{ name }}
            {% endfor %}
        from {{ fold.rows }}
    {% endfor %}
{% endmacro %}


{# The fitted detectors that give probabilities; if there are none, the members that were fitted. #}
{% macro _blend_candidates(detector) %}
    {% set candidates = [] %}
    {% for member in detector.members or fraudsql.fitted_detectors(without_blends=true) %}
        {% do candidates.append(dict(
            member,
            votes=detector.options.members.get(member.name, 0),
            member_rate=fraudsql.fitted_rate(member),
        )) %}
    {% endfor %}
    {% set chosen = candidates | selectattr("member_rate") | list
        or candidates | selectattr("votes") | list or candidates %}
    {% if not chosen | map(attribute="votes") | sum %}
        {% do chosen[0].update(votes=1) %}
    {% endif %}
    {{ return(chosen) }}
{% endmacro %}


{# About `count` of the tuning rows of a table without labels, which the same draw has chosen. #}
{% macro _at_most(training, count) %}
    {{ return("(select * from {0} where {1} * {2} <= {3})".format(
        training.rows, fraudsql.uniform("row_hash", "tuning"), training.authentic[0], count
    )) }}
{% endmacro %}


{#
    Gives or takes one vote at a time, while that clearly raises the average precision.
    A few hundred frauds can't support finer weights than that. A member that is better alone than
    the result takes its place.
#}
{% macro _improve_votes(members, pool, options) %}
    {% set current = fraudsql.best_ranking(pool, {"unchanged": fraudsql._voted_mean(members)}) %}
    {% for _ in range(options.most_steps) %}
        {% set trials, changes = {}, {} %}
        {% for member in members %}
            {% for name, change in {"more": 1, "fewer": -1}.items()
                if member.votes + change >= 0 and members | map(attribute="votes") | sum + change > 0
            %}
                {% set changed = members | reject("sameas", member) | list
                    + [dict(member, votes=member.votes + change)] %}
                {% do trials.update({name ~ "_" ~ member.name: fraudsql._voted_mean(changed)}) %}
                {% do changes.update({name ~ "_" ~ member.name: (member, change)}) %}
            {% endfor %}
        {% endfor %}
        {% set best = fraudsql.best_ranking(pool, trials) %}
        {% if best.average_precision < current.average_precision + options.least_gain %}
            {% break %}
        {% endif %}
        {% set member, change = changes[best.trial] %}
        {% do member.update(votes=member.votes + change) %}
        {% do current.update(best) %}
    {% endfor %}

    {% set names = members | map(attribute="name") | list %}
    {% set alone = fraudsql.best_ranking(pool, dict(zip(names, names))) %}
    {% for member in members if alone.average_precision > current.average_precision %}
        {% do member.update(votes=(member.name == alone.trial) | int) %}
    {% endfor %}
{% endmacro %}


{% macro _vote_shares(members) %}
    {% set shares = {} %}
    {% for member in members if member.votes %}
        {% do shares.update({member.name: member.votes * member.scale}) %}
    {% endfor %}
    {% set total = shares.values() | sum %}
    {% for name, share in shares.items() %}
        {% do shares.update({name: share / total}) %}
    {% endfor %}
    {{ return(shares) }}
{% endmacro %}


{% macro _voted_mean(members) %}
    {% set terms = [] %}
    {% for name, share in fraudsql._vote_shares(members).items() %}
        {% do terms.append(fraudsql.number(share) ~ " * " ~ name) %}
    {% endfor %}
    {{ return(fraudsql.add_up(terms)) }}
{% endmacro %}
