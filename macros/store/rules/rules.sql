{#
    The rules in force, in the order in which they are tried. A rule is data: a `name`, an `action`,
    a `condition` or a `list_column` or both, and the `inputs` that its names stand for.
#}
{% macro rules_in_force() %}
    {% set rules = fraudsql.fetch(
        "select * from (" ~ fraudsql.model_select("active_rules") ~ ") as rules order by precedence"
    ) %}
    {% for rule in rules %} {% do rule.update(inputs=fromjson(rule.inputs)) %} {% endfor %}
    {{ return(rules) }}
{% endmacro %}


{# The inputs of one kind (column, fact, feature or score) that the rules read. Each names the first `rule` that does. #}
{% macro rule_inputs(rules, kind) %}
    {% set inputs = {} %}
    {% for rule in rules %}
        {% for input in rule.inputs.values() if input.kind == kind %}
            {% do inputs.setdefault(input.name | lower, dict(input, rule=rule.name)) %}
        {% endfor %}
    {% endfor %}
    {{ return(inputs.values() | list) }}
{% endmacro %}


{# The input columns that a model's rules need, by their own names or for a fact. #}
{% macro rule_columns(model) %}
    {% set columns, roles = fraudsql.rule_inputs(model.rules, "column"), fraudsql.by_role(model.source_columns) %}
    {% for fact in fraudsql.rule_inputs(model.rules, "fact") if fact.role in roles %}
        {% for part in roles[fact.role].get("parts", [roles[fact.role]]) %}
            {% do columns.append(dict(part, rule=fact.rule)) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{#
    The one place where rules are applied: a SELECT over the CTE `decided`. It has the input's own
    columns, the `carried` ones ({name: SQL}), and fraudsql_score, fraudsql_model_decision,
    fraudsql_rule and fraudsql_decision. With `is_export`, the lists are written into it.
#}
{% macro ruled_select(model, carried={}, engine=none, is_export=false) %}
    {% set sql = fraudsql.dialect(engine) %}
    {% set values = dict(carried, fraudsql_score="score", fraudsql_model_decision="decision") %}
    {% for feature in fraudsql.rule_inputs(model.rules, "feature") %}
        {% do values.update({"fraudsql_feature_" ~ feature.name: "fraudsql_features." ~ fraudsql.quote(feature.name, engine)}) %}
    {% endfor %}
    {% set query -%}
select
    *,
    {%- if model.rules %}
    case fraudsql_rule
        {%- for rule in model.rules %}
        when {{ fraudsql.text(rule.name, engine) }} then '{{ rule.action }}'
        {%- endfor %}
        else fraudsql_model_decision
    end
    {%- else %} fraudsql_model_decision
    {%- endif %} as fraudsql_decision
from (
    select
        *,
        {%- if model.rules %}
        case
            {%- for rule in model.rules %}
            when {{ "fraudsql_model_decision <> 'block' and " if rule.action == "review" }}
                {{- fraudsql.rule_test(rule, model, engine, is_export) }}
            then {{ fraudsql.text(rule.name, engine) }}
            {%- endfor %}
        end
        {%- else %} {{ sql.as_text("null") }}
        {%- endif %} as fraudsql_rule
    from (select {{ fraudsql.select_list(values, engine) }}, fraudsql_source_row.* from decided) as flattened
) as tested
    {%- endset %}
    {{ return(query) }}
{% endmacro %}


{# SQL for whether a row of ruled_select() meets a rule. #}
{% macro rule_test(rule, model, engine=none, is_export=false) %}
    {% set values, tests = {}, [] %}
    {% for name, input in rule.inputs.items() %}
        {% do values.update({name: fraudsql._rule_value(input, model, engine)}) %}
    {% endfor %}
    {% do tests.append(fraudsql.condition_sql(rule.condition, values, engine)) if rule.condition %}
    {% if rule.list_column %}
        {% set input = rule.inputs[rule.list_column | lower] %}
        {% set column = fraudsql.by_role(model.source_columns)[input.role] if input.kind == "fact" else input %}
        {% do tests.append(fraudsql.list_key(column, input.role, engine)
            ~ " in (" ~ fraudsql.list_select(rule, engine, is_export) ~ ")") %}
    {% endif %}
    {{ return("(" ~ tests | join(") and (") ~ ")") }}
{% endmacro %}


{# A column has the type that it had when the rule was added, however a file spells it. #}
{% macro rule_value_type(input) %}
    {% set is_measure = input.type == "integer" and (input.use == "number" or input.role in ["time", "amount"]) %}
    {% set type = fraudsql.fact_types()[input.name] if input.kind == "fact"
        else "number" if input.kind != "column" or is_measure else input.type %}
    {{ return(fraudsql.column_type({"type": type})) }}
{% endmacro %}


{% macro _rule_value(input, model, engine) %}
    {% set type = fraudsql.rule_value_type(input) %}
    {% if input.kind == "score" %} {{ return("fraudsql_score") }}
    {% elif input.kind == "feature" %}
        {{ return(fraudsql.quote("fraudsql_feature_" ~ input.name, engine)) }}
    {% elif input.kind == "fact" %}
        {{ return(fraudsql.facts(model.source_columns, engine)[input.name]) }}
    {% elif fraudsql.is_stored_as_code(input) %}
        {{ return(fraudsql.with_zeros(fraudsql.as_code(input, engine), input, engine)) }}
    {% elif type == "string" %} {{ return(fraudsql.as_key(input, engine)) }}
    {% elif type == "timestamp" %}
        {% set sql = fraudsql.dialect(engine) %}
        {{ return(sql.utc_time(sql.utc_seconds(fraudsql.quote(input.name, engine)))) }}
    {% endif %}
    {{ return("cast({0} as {1})".format(
        fraudsql.as_code(input, engine) if type == "bigint" else fraudsql.quote(input.name, engine), type
    )) }}
{% endmacro %}


{# A rule sees such a text as the store gives it back, so that its trial tells the truth. #}
{% macro is_stored_as_code(input) %}
    {{ return(input.type == "text" and input.use in ["category", "key"] and not input.role) }}
{% endmacro %}


{# Why a version can't apply its rules, or none. #}
{% macro unmet_rule(model) %}
    {% set roles = fraudsql.by_role(model.source_columns) %}
    {% set lacking = fraudsql.rule_inputs(model.rules, "fact") | rejectattr("role", "in", roles) | list %}
    {% set features = fraudsql.rule_inputs(model.rules, "feature") %}
    {% do lacking.extend(features | rejectattr("name", "in", fraudsql.rule_features(model))) if features %}
    {{ return("the rule {0} reads {1}, which version {2} doesn't have".format(
        lacking[0].rule, lacking[0].name, model.version
    ) if lacking else none) }}
{% endmacro %}


{% macro require_rules_can_run(model) %}
    {% set problem = fraudsql.unmet_rule(model) %}
    {% do fraudsql.fail(problem ~ ". Use another version, or remove the rule.") if problem %}
{% endmacro %}


{% macro require_rule_columns(present, model) %}
    {% for column in fraudsql.rule_columns(model) if fraudsql.missing_columns([column.name], present) %}
        {% do fraudsql.fail("the rows have no column " ~ column.name ~ ", which the rule " ~ column.rule
            ~ " reads. Nothing is scored or stored. Add the column, or remove the rule.") %}
    {% endfor %}
{% endmacro %}


{# The names of the features that a model's saved SELECT offers to rules. Format 1's offers none. #}
{% macro rule_features(model) %}
    {% if not fraudsql.saved_text(model, "features") %} {{ return([]) }} {% endif %}
    {% set rows = fraudsql.restored_rows(model, fraudsql.stored("decisions") ~ " where false") %}
    {{ return(fraudsql.typed_columns(
        "(" ~ fraudsql.decided_ctes(model, rows) ~ " select fraudsql_features.* from decided) as offered"
    ) | map(attribute="name") | list) }}
{% endmacro %}
