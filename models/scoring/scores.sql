{{ config(materialized="view") }}

select detector, transaction_id, score, score > threshold as is_flagged
from
    (
        select detector, transaction_id, score
        from
            {{ fraudsql.unpivot_scores(fraudsql.local_ref("detector_scores"), fraudsql.fitted_detectors()) }}
    ) as scores
inner join {{ fraudsql.local_ref("thresholds") }} using (detector)
