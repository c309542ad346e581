{{ config(materialized="view") }}

{% set detectors = fraudsql.fitted_detectors() %}

select detector, split, transaction_id, is_fraud, amount, score
from {{ fraudsql.unpivot_scores(fraudsql.local_ref("detector_scores"), detectors) }}
where split is not null and is_fraud is not null
union all
select detector, 'tuning' as split, transaction_id, is_fraud, amount, score
from {{ fraudsql.unpivot_scores(fraudsql.local_ref("tuning_scores"), detectors) }}
where {{ 'true' if fraudsql.dataset().has_labels else 'false' }}
