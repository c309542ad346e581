-- depends_on: {{ ref("fraudsql", "dataset") }}
select count(*) as scored
from {{ ref("fraudsql", "detector_scores") }}
where
    true
    {%- for detector in fraudsql.fitted_detectors() %}
        and {{ fraudsql.dialect().is_finite(detector.name) }}
    {%- endfor %}
having count(*) <> {{ fraudsql.dataset().transactions or 0 }}
