{# What the model category_encodings holds, learnt from any labelled rows with a fraudsql_part. #}
{% macro encode_categories(rows) %}
    with
        counts as (
            select '' as staged_name, '' as level, 0 as part, 0 as total, 0 as frauds
            where false
            {%- for column in fraudsql.input_columns() if column.use == "category" %}
                union all
                select
                    {{ fraudsql.text(column.staged_name) }},
                    {{ fraudsql.level(fraudsql.quote(column.staged_name)) }},
                    fraudsql_part,
                    count(*),
                    sum(is_fraud)
                from {{ rows }} as fitting
                group by 2, 3
            {%- endfor %}
        ),

        ranked_levels as (
            select
                staged_name,
                level,
                row_number() over (
                    partition by staged_name order by sum(total) desc, md5(level)
                ) as place
            from counts
            group by staged_name, level
        ),

        learnt as (
            select staged_name, level, parts.part, sum(total) as total, sum(frauds) as frauds
            from counts
            inner join ranked_levels using (staged_name, level)
            inner join
                {{ fraudsql.numbers("part", 0, fraudsql.setting("folds") + 1) }} as parts
                on counts.part <> parts.part
            where place <= 10000
            group by staged_name, level, parts.part
        )

    select
        staged_name,
        level,
        cast(part as int) as part,
        ln(
            (frauds + 2e0) / (1e0 * total * sum(frauds) over levels / sum(total) over levels + 2)
        ) as value
    from learnt
    window levels as (partition by staged_name, part)
{% endmacro %}


{# What usable_features() returns, measured on any staged rows. #}
{% macro measure_features(rows, encodings) %}
    {% set candidates = fraudsql.candidate_features(fraudsql.input_columns(), encodings) %}
    {% set query %}
        select
            {%- for feature in candidates %}
                avg({{ feature.feature }}) as mean_{{ feature.feature }},
                stddev_pop({{ feature.feature }}) as stddev_{{ feature.feature }}{{ "," if not loop.last }}
            {%- endfor %}
        from ({{ fraudsql.select_features(rows, [], candidates, encodings) }}) as candidates
    {% endset %}
    {% set moments = fraudsql.fetch_one(query) %}

    {% set features = [] %}
    {% for feature in candidates %}
        {% set mean, stddev = moments["mean_" ~ feature.feature], moments["stddev_" ~ feature.feature] %}
        {% if fraudsql.has_spread(mean, stddev) %}
            {# A parallel sum's last bits differ between runs. Rounding keeps them out of every fit. #}
            {% set stddev = "%.7g" | format(stddev) | float %}
            {% do features.append(dict(
                feature, position=features | length + 1, mean=(mean / stddev) | round(7) * stddev, stddev=stddev
            )) %}
        {% endif %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}
