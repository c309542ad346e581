{% macro score_forest(detector, fold, engine) %}
    {% set vote = detector.name ~ "_" ~ fold ~ "_vote" %}
    {{ return({
        "steps": [{vote: fraudsql.sum_of_stored_trees(detector, fold)}],
        "value": fraudsql.logit(vote),
        "fitted_rate": fraudsql.stored_fitted_rate(detector, fold),
    }) }}
{% endmacro %}


{#
    Path contributions add up to the vote, and the plan's value is the vote's logit. So they are
    stretched by the logit's slope between the baseline and the vote.
#}
{% macro explain_forest(detector, engine) %}
    with
        votes as (
            select
                *,
                sum(share) over (partition by row_key) as vote,
                sum(case when feature is null then share end) over (
                    partition by row_key
                ) as baseline
            from ({{ fraudsql.path_shares(detector, engine) }}) as path_shares
        )

    select
        row_key,
        feature,
        case
            when feature is null
            then {{ fraudsql.logit("baseline") }}
            when abs(vote - baseline) < 1e-9
            then share / (baseline * (1e0 - baseline))
            else
                share
                * ({{ fraudsql.logit("vote") }} - {{ fraudsql.logit("baseline") }})
                / (vote - baseline)
        end as share
    from votes
{% endmacro %}
