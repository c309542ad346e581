{#
    Adds a rule, or replaces the one of its name, once it has run on the recent rows. `given` is the
    relation of a list. Returns what it would have done there.
#}
{% macro save_rule(name, action, condition=none, column=none, given=none, dry_run=false) %}
    {% set model = fraudsql.saved_model() %}
    {% set rule = fraudsql._new_rule(model, name | string, action | string | trim | lower, condition, column, given) %}
    {# The values come first. Until a rule's row names their revision, nothing reads them. #}
    {% do fraudsql.store_list(rule, given, model) if given %}

    {% set others = model.rules | rejectattr("name", "eq", rule.name) | list %}
    {% set ruled = [] %}
    {% for action in ["block", "allow", "review"] %}
        {% do ruled.extend((others + [rule]) | selectattr("action", "eq", action)) %}
    {% endfor %}
    {% set effect = fraudsql.rule_trial(rule, dict(model, rules=ruled)) %}
    {% if dry_run %}
        {% do fraudsql.delete_rows(fraudsql.stored("rule_values"), "revision = " ~ rule.revision) if given %}
        {% do fraudsql.say("This was a dry run, and nothing is stored.") %} {{ return(effect) }}
    {% endif %}

    {% do fraudsql._append_rule(dict(rule, inputs=tojson(rule.inputs))) %}
    {% do fraudsql.say("{0} the rule {1}. It decides from the next scoring on.".format(
        "Added" if others == model.rules else "Replaced", rule.name
    )) %}
    {{ return(effect) }}
{% endmacro %}


{% macro retire_rule(name) %}
    {% set names = fraudsql.rules_in_force() | map(attribute="name") | list %}
    {% set name = name | string | trim | lower %}
    {% if name not in names %}
        {% do fraudsql.fail("there is no rule " ~ fraudsql.shown(name) ~ "." ~ (" The rules are " ~ names | join(", ") ~ "." if names)) %}
    {% endif %}
    {% do fraudsql._append_rule({"revision": fraudsql._next_revision(), "name": name}) %}
    {% do fraudsql.say("Removed the rule " ~ name ~ ".") %}
{% endmacro %}


{% macro _append_rule(rule) %}
    {% set types = dict(fraudsql.store_tables().rules) %}
    {% do types.pop("added_at") %}
    {% do fraudsql.append("rules", "select *, {0} from ({1}) as added".format(
        fraudsql.dialect().now(), fraudsql.rows_to_select([rule], types)
    )) %}
    {% do fraudsql.create_score_function() %}
{% endmacro %}


{% macro _next_revision() %}
    {{ return([fraudsql.next_number("rules", "revision"), fraudsql.next_number("rule_values", "revision")] | max) }}
{% endmacro %}


{% macro _new_rule(model, name, action, condition, column, given) %}
    {% set condition = none if condition is none else condition | string | trim or none %}
    {% if not modules.re.fullmatch("\\w[\\w -]{0,59}", name | trim) or fraudsql.masked(name) != name %}
        {% do fraudsql.fail("a rule's name is up to 60 letters, digits, spaces and dashes, without a card number,"
            ~ " and " ~ fraudsql.shown(name) ~ " is not.") %}
    {% elif action not in ["allow", "review", "block"] %}
        {% do fraudsql.fail("a rule can allow, review or block, but not " ~ fraudsql.shown(action) ~ ".") %}
        {% elif (not column) != (not given) or not (condition or column) %}
        {% do fraudsql.fail("a rule needs a condition (--when), or a column and a list of its values (--column and --in).") %}
    {% endif %}

    {% set vocabulary, inputs = fraudsql.rule_vocabulary(model), {} %}
    {% set known = " A rule can read " ~ vocabulary.values() | map(attribute="name") | unique | join(", ") ~ "." %}
    {% set used = fraudsql.condition_tokens(condition or "") | selectattr("kind", "eq", "name") | map(attribute="text") | list %}
    {% for word in (used + ([column] if column else [])) | map("lower") if word in vocabulary %}
        {% do inputs.update({word: vocabulary[word]}) %}
    {% endfor %}
    {% if column and column | lower not in inputs %}
        {% do fraudsql.fail("there is no column " ~ fraudsql.shown(column) ~ "." ~ known) %}
    {% endif %}
    {% set rule = {
        "revision": fraudsql._next_revision(), "name": name | trim | lower, "action": action,
        "condition": condition, "list_column": column or none, "inputs": inputs,
    } %}

    {% set problem = condition and (fraudsql.condition_problem(condition) or fraudsql._planning_problem(rule)) %}
    {% if problem %}
        {% do fraudsql.fail(fraudsql.masked("the condition of the rule " ~ rule.name ~ " can't run: " ~ problem ~ ".") ~ known) %}
    {% endif %}
    {% for token in fraudsql.condition_tokens(condition or "") if token.kind == "text" and modules.re.fullmatch("0[0-9]+%?|0%", token.text) %}
        {% set texts = inputs.values() | selectattr("type", "eq", "text") | list %}
        {% do fraudsql.fail("the rule could never match " ~ fraudsql.shown(token.text) ~ ": zeros in front don't count in " ~ texts[0].name
            ~ ", since its codes were not filled up to one length in training. Leave them out.")
            if texts | length == 1 and fraudsql.is_stored_as_code(texts[0]) and not texts[0].width %}
    {% endfor %}
    {# A batch that lacks a rule's column is refused, so such a rule would stop tomorrow's scoring. #}
    {% set latest = fraudsql.last_batch_columns() %}
    {% for name in fraudsql.missing_columns(fraudsql.rule_columns(dict(model, rules=[rule])) | map(attribute="name"), latest) if latest %}
        {% do fraudsql.fail("the rule " ~ rule.name ~ " reads " ~ name ~ ", which the last logged batch lacks."
            ~ " Score a batch that has it first.") %}
    {% endfor %}
    {{ return(rule) }}
{% endmacro %}


{# The engine plans the condition over nothing but values of its inputs' types. #}
{% macro _planning_problem(rule) %}
    {% set values, nulls = {}, {"fraudsql_row": "1"} %}
    {% for name, input in rule.inputs.items() %}
        {% set type = fraudsql.rule_value_type(input) %}
        {% do nulls.update({"fraudsql_" ~ loop.index: "cast(null as " ~ type ~ ")"}) %}
        {% do values.update({name: "fraudsql_" ~ loop.index}) %}
    {% endfor %}
    {% set test = "(" ~ fraudsql.condition_sql(rule.condition, values) ~ ")" %}
    {% set query = "select " ~ test ~ " as is_met from (select " ~ fraudsql.select_list(nulls) ~ ") as typed where " ~ test %}
    {% set error = fraudsql.query_error(query) %}
    {% if error %}
        {% set words = namespace(text=error.splitlines()[0].split(" Did you mean")[0] | trim(".!")) %}
        {% for name, alias in values.items() %}
            {% set words.text = modules.re.sub("\\b" ~ alias ~ "\\b", name | replace("\\", "\\\\"), words.text) %}
        {% endfor %}
        {{ return(words.text) }}
    {% endif %}
    {{ return("it is neither true nor false" if fraudsql.typed_columns("(" ~ query ~ ") as planned")[0].type != "boolean" else none) }}
{% endmacro %}
