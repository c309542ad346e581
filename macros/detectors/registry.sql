{# A blend is known by its name, because dbt needs its dependencies before it reads any other model. #}
{% macro is_blend(name) %} {{ return(name.startswith("blend")) }} {% endmacro %}


{# The chosen detectors that the data allowed. Calling it makes a model depend on them all. #}
{% macro fitted_detectors(without_blends=false) %}
    {# Plans read the dataset, which dbt must know as it parses, when nothing is fitted yet. #}
    {% do ref("fraudsql", "dataset") %}
    {% do fraudsql.parameter_table("gaussian") if not fraudsql.has_rows() %}
    {% set counts = [] %}
    {% for name in fraudsql.chosen_detectors() if not (without_blends and fraudsql.is_blend(name)) %}
        {% do counts.append(
            "select '" ~ name ~ "' as name from " ~ fraudsql.parameter_table(name)
            ~ " having count(*) > 0"
        ) %}
    {% endfor %}
    {% set fitted = fraudsql.fetch(counts | join(" union all ")) | map(attribute="name") | list %}
    {% set fitted = fraudsql.chosen_detectors() | select("in", fitted) | list %}
    {% set detectors = [] %}
    {# A run without rows fits nothing. An empty `gaussian` stands in, so that every SELECT is whole. #}
    {% for name in fitted or (["gaussian"] if fraudsql.can_query() else []) %}
        {% do detectors.append(fraudsql.fitted_detector(name)) %}
    {% endfor %}
    {{ return(detectors) }}
{% endmacro %}


{# The detectors that a fitted detector is built on: those in its parameters' column `member`. #}
{% macro members(detector) %}
    {% if not detector.is_blend or detector.members %}
        {{ return(detector.members or []) }}
    {% endif %}
    {% set members = [] %}
    {% for row in fraudsql.fetch("select member from " ~ detector.parameters ~ " order by 1") %}
        {% do members.append(fraudsql.fitted_detector(row.member)) %}
    {% endfor %}
    {{ return(members) }}
{% endmacro %}


{% macro parameter_table(name) %}
    {% if name in fraudsql.built_in_detectors() %}
        {{ return(fraudsql.local_ref(name ~ "_parameters")) }}
    {% elif not modules.re.fullmatch("[a-z][a-z0-9_]*", name) %}
        {% do fraudsql.fail("there is no detector " ~ name ~ ".") %}
    {% endif %}
    {{ return(ref(project_name, name ~ "_parameters")) }}
{% endmacro %}


{% macro fitted_detector(name) %}
    {{ return(dict(fraudsql.describe_detector(name), parameters=fraudsql.parameter_table(name))) }}
{% endmacro %}


{# A detector's name and options, with all that its algorithm says about itself. #}
{% macro describe_detector(name) %}
    {% set node = fraudsql.detector_node(name) %}
    {% set detector = {
        "name": name,
        "is_blend": fraudsql.is_blend(name),
        "chooses_features": false,
        "is_favourite": false,
        "algorithm": node.config.meta.algorithm,
    } %}
    {% set about = fraudsql.hook("about", detector) %}
    {% if not about %}
        {% do fraudsql.fail(name ~ " names " ~ detector.algorithm ~ ", which is no algorithm.") %}
    {% endif %}
    {% do detector.update(about()) %}

    {% set overrides = fraudsql.setting("options") %}
    {% for options in [node.config.meta.options, overrides[detector.algorithm], overrides[name]] %}
        {% for option, value in (options or {}).items() %}
            {% if option not in detector.options %}
                {% do fraudsql.fail(
                    name ~ " has no option " ~ option ~ ". Its options are "
                    ~ (detector.options | join(", ") or "none") ~ "."
                ) %}
            {% endif %}
            {% do detector.options.update({option: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(detector) }}
{% endmacro %}


{# One of an algorithm's macros, such as fit_logistic; none if it has none. #}
{% macro hook(step, detector) %}
    {{ return(fraudsql.any_macro(step ~ "_" ~ detector.algorithm)) }}
{% endmacro %}


{# What a supervised detector needs: two frauds for each fold. #}
{% macro fewest_frauds() %} {{ return(2 * fraudsql.setting("folds")) }} {% endmacro %}


{# Why the data doesn't allow a detector, or none. #}
{% macro unmet_need(detector, has_labels, frauds) %}
    {% set fewest = fraudsql.fewest_frauds() %}
    {% if detector.needs_labels and not has_labels %}
        {{ return(detector.name ~ " needs labels, and the table has no label column.") }}
    {% elif detector.needs_labels and detector.has_folds and frauds < fewest %}
        {{ return(detector.name ~ " needs " ~ fewest ~ " frauds outside the test split for its "
            ~ fraudsql.setting("folds") ~ " folds, and there are " ~ frauds ~ ".") }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# For the gate: a detector that was asked for by name is never skipped. #}
{% macro unmet_detector_need(has_labels, frauds) %}
    {% for name in fraudsql.setting("options") if name not in fraudsql.built_in_detectors()
        + fraudsql.chosen_detectors() + ["trial"] and not fraudsql.hook("about", {"algorithm": name})
    %}
        {{ return(fraudsql.setting_name("options") ~ " names " ~ name ~ ", which is no detector.") }}
    {% endfor %}
    {% for name in fraudsql.chosen_detectors() %}
        {% set need = fraudsql.unmet_need(fraudsql.describe_detector(name), has_labels, frauds) %}
        {% if need and name in fraudsql.setting("detectors") %} {{ return(need) }} {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
