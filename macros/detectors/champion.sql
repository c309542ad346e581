{# The champion's row of the leaderboard. #}
{% macro champion() %}
    {{ return(
        fraudsql.fetch_one("select * from " ~ fraudsql.local_ref("leaderboard") ~ " where is_champion")
        or {"detector": "gaussian", "threshold": none}
    ) }}
{% endmacro %}


{# A relation of the ids that the champion flags. #}
{% macro champion_alerts() %}
    {% set champion = fraudsql.champion() %}
    {{ return("(select transaction_id from " ~ fraudsql.local_ref("detector_scores") ~ " where "
        ~ champion.detector ~ " > " ~ fraudsql.number(champion.threshold) ~ ")") }}
{% endmacro %}
