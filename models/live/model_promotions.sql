-- depends_on: {{ fraudsql.live("store_format") }}
select promotion, version, promoted_at from {{ fraudsql.stored("model_promotions") }}
