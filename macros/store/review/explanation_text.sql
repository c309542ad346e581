{# One of explanations() as lines for people, with no more of a card than its last four digits. #}
{% macro explanation_text(entry) %}
    {% set model, shown = fraudsql.saved_model(entry.detector, entry.version), fraudsql._shown_value %}
    {% set lines = [
        "{0}: {1}, decided at {2} UTC in batch {3}".format(
            shown(entry.transaction_id if entry.batch not in entry.transaction_id else "row " ~ entry.transaction_id[13:]),
            entry.decision, shown(entry.decided_at), entry.batch,
        ),
        "Version {0}, {1}: the score {2:.6g} gives {3}. It reviews above {4:.6g}{5}.".format(
            entry.version, entry.detector, entry.score, entry.model_decision, entry.threshold,
            "" if entry.block_threshold is none else " and blocks above {0:.6g}".format(entry.block_threshold),
        ),
        "The rule {0} decided: {1} when {2}.".format(entry.rule.name, entry.rule.action, shown(fraudsql.rule_words(entry.rule)))
            if entry.rule else "No rule decided.",
    ] %}
    {% do lines.append("The batch was withdrawn at " ~ shown(entry.withdrawn_at) ~ " UTC.") if entry.withdrawn_at %}

    {% set inputs, reasons, verdicts = dict(entry.inputs), {}, {} %}
    {% for column in model.source_columns if column.role == "card" and (inputs[column.name] or "")[4:] %}
        {% do inputs.update({column.name: "..." ~ inputs[column.name][-4:]}) %}
    {% endfor %}
    {% set shares = entry.reasons | selectattr("feature") | list %}
    {% for reason in (shares | selectattr("share", "gt", 0) | list)[:5] + (shares | selectattr("share", "lt", 0) | list)[-3:] %}
        {% do reasons.update({loop.index: "{0:<+7.3g}  {1}".format(reason.share, reason.words)}) %}
    {% endfor %}
    {% for verdict in entry.feedback %}
        {% do verdicts.update({loop.index: "{0}, recorded at {1} UTC{2}{3}".format(
            "fraud" if verdict.is_fraud else "authentic", shown(verdict.recorded_at),
            " by " ~ verdict.reviewer if verdict.reviewer else "", ": " ~ verdict.note if verdict.note else "",
        )}) %}
    {% endfor %}

    {% for title, values in [
        ("What moved the score most", reasons), ("Inputs", inputs), ("Features", entry.features), ("Feedback since", verdicts)
    ] if values %}
        {% set width = values | map("string") | map("length") | max %}
        {% do lines.extend(["", title]) %}
        {% for name, value in values.items() %}
            {% do lines.append("  " ~ ("" if name is number else shown(name).ljust(width + 2)) ~ shown(value)) %}
        {% endfor %}
    {% endfor %}
    {{ return(lines | join("\n")) }}
{% endmacro %}


{% macro rule_words(rule) %}
    {{ return([rule.condition, rule.list_column and rule.list_column ~ " is on its list"] | select | join(" and ")) }}
{% endmacro %}


{% macro _shown_value(value) %}
    {{ return("-" if value is none else (value | string)[:19] if value.isoformat
        else "{0:.11g}".format(value) if value is float and value | abs < 1e11
        else fraudsql.masked(modules.re.sub("[\\x00-\\x1f\\x7f-\\x9f]", " ", value | string))) }}
{% endmacro %}
