{% set scores = ref("fraudsql", "detector_scores") %}

{% for row in fraudsql.fetch("select * from " ~ ref("fraudsql", "thresholds") ~ " order by detector") %}
    {{ "union all" if not loop.first }}
    select
        '{{ row.detector }}' as detector,
        transaction_id,
        {{ row.detector }} as score,
        {{ row.detector }} > {{ fraudsql.number(row.threshold) }} as is_flagged
    from {{ scores }}
{% endfor %}
