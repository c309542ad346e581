{# The champion's row of the leaderboard. #}
{% macro champion() %}
    {{ return(fraudsql.fetch_one(
        "select * from " ~ ref("fraudsql", "leaderboard") ~ " where is_champion"
    )) }}
{% endmacro %}


{# A relation of the ids that the champion flags. #}
{% macro champion_alerts() %}
    {% set champion = fraudsql.champion() %}
    {{ return("(select transaction_id from " ~ ref("fraudsql", "detector_scores") ~ " where "
        ~ champion.detector ~ " > " ~ fraudsql.number(champion.get("threshold")) ~ ")") }}
{% endmacro %}
