{#
    What history features are made of. An event has the facts and the stored inputs, and counts as
    `uses` transactions, `frauds` known frauds and `links` uses by a card with known fraud.

    Times and amounts become whole numbers (microseconds, and mills or thousandths), so that a sum
    doesn't depend on the order of its terms or on where history starts.
#}
{% macro add_terms(made, columns) %}
    {% set roles = fraudsql.by_role(columns) %}
    {% do made.terms.update(moment=fraudsql.microseconds("time_seconds")) %}
    {% do made.terms.update(label=none) if fraudsql.has_labels(roles) %}
    {% do made.terms.update(date=none) if roles.time.holds_dates or roles.time.type == "timestamp" %}
    {# The cap keeps a card's running total within 64 bits. #}
    {% do made.terms.update(
        mills="cast(floor(case when abs(amount) > 1e10 then 1e10 else abs(amount) end * 1e3 + 5e-1) as bigint)"
    ) if "amount" in roles %}
    {% do made.update(by_currency="currency" in roles, has_label_times=fraudsql.has_label_times(roles)) %}

    {% set is_night = "(time_seconds + 7200) - 86400 * floor((time_seconds + 7200) / 86400) < 8 * 3600" %}
    {% set log = "cast(floor(ln(1 + mills / 1e3) * 1e3 + 5e-1) as bigint)" %}
    {% do made["values"].update(
        uses="uses",
        frauds="frauds",
        links="links",
        undated_frauds="case when label_seconds is null then frauds end" if made.has_label_times else "frauds",
        authentic="cast(uses > frauds as int)",
        priced="case when mills is not null then uses end",
        spent="uses * mills",
        size="case when uses = 1 then mills end",
        squared="uses * cast(mills as decimal(14, 0)) * cast(mills as decimal(19, 0))",
        logs="uses * " ~ log,
        squared_logs="uses * " ~ log ~ " * " ~ log,
        nightly="case when " ~ is_night ~ " then uses end",
        nightly_spent="case when " ~ is_night ~ " then uses * mills end",
    ) %}
{% endmacro %}


{% macro microseconds(seconds) %}
    {{ return("cast(floor((" ~ seconds ~ ") * 1e6 + 5e-1) as bigint)") }}
{% endmacro %}
