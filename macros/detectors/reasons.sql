{#
    Why a detector gave each row its score: a SELECT that reads only `explained_rows`, which holds
    a unique `row_key` and the feature columns that the text mentions.

        row_key
        feature      its name for people; null on the row that holds the baseline
        share        a key's shares add up to its score, or to the logit of a probability
        value        the row's own
        usual_value  the mean over the rows that the detectors were fitted on
        words        what the value says to a reviewer, in real units
        rank         1 for the feature that raised the score most; null for the baseline
#}
{% macro reasons_sql(detector, engine=none) %}
    {% set engine = engine or fraudsql.engine() %}
    {% set explanation = fraudsql.hook("explain", detector)(detector, engine) %}
    {% set features = fraudsql.features_in(explanation, fraudsql.usable_features()) %}
    {% set fitted_rate = fraudsql.fitted_rate(detector) %}

    {% set query -%}
select
    valued.row_key,
    features.name as feature,
    valued.share
    {%- if fitted_rate %}
    + case when valued.feature is null then {{ fraudsql.rate_correction(fitted_rate) }} else 0e0 end
    {%- endif %} as share,
    valued.value,
    features.mean as usual_value,
    case when valued.feature is not null then row_number() over (
        partition by valued.row_key
        order by valued.feature is null, round(valued.share, 9) desc, features.position
    ) end as rank,
    case when valued.feature is not null then {{ fraudsql.in_words("valued.value") }} end as words
from (
    select
        shares.*,
        case shares.feature
            {%- for feature in features %}
            when '{{ feature.feature }}' then explained_rows.{{ feature.feature }}
            {%- else %} when null then 0e0
            {%- endfor %}
        end as value
    from ({{ explanation | trim }}) as shares
    inner join explained_rows on shares.row_key = explained_rows.row_key
) as valued
left join (
    {{ fraudsql.rows_to_select(
        features, dict(fraudsql.word_columns(), feature="text", position="int", mean="double"), engine
    ) }}
) as features on valued.feature = features.feature
    {%- endset %}
    {{ return(query) }}
{% endmacro %}
