{# The result of compare_versions(), for a person. #}
{% macro comparison_text(found) %}
    {% set first, second = found.versions | map("string") | list %}
    {% if found.difference is none %}
        {{ return((
            "There are too few rows to compare versions {0} and {1}: {2:,} labelled rows that neither learnt from,"
            ~ " with {3:,} frauds. Score more days, and record their feedback."
        ).format(first, second, found.rows, found.frauds)) }}
    {% endif %}
    {% set lines = ["On {0:,} labelled rows{1} that neither version learnt from, with {2:,} frauds:".format(
        found.rows, " of " ~ found.first_date ~ " to " ~ found.last_date if found.first_date else "", found.frauds
    )] %}
    {% for version, precision in found.average_precision.items() %}
        {% do lines.append("  version {0} ({1}) has an average precision of {2:.3f}".format(version, found.detectors[version], precision)) %}
    {% endfor %}
    {% do lines.append("  the difference is {difference:+.3f}, with a 95% interval of {difference_low:+.3f} to {difference_high:+.3f}".format(**found)) %}
    {% for budget in found.budgets if budget.alerts %}
        {% set caught = [] %}
        {% for version, frauds in budget.frauds_caught.items() %}
            {% do caught.append("version {0} catches {1:,}{2}".format(
                version, frauds, " (worth {0:,.2f})".format(budget.caught_amount[version]) if budget.caught_amount else ""
            )) %}
        {% endfor %}
        {% do lines.append("  with version {0}'s {1:,} alerts, {2}".format(budget.as_raised_by, budget.alerts, caught | join(" and "))) %}
    {% endfor %}
    {% do lines.append(
        "Version {0} is better.".format(found.better) if found.better
        else "These rows don't tell the versions apart." if found.is_enough
        else "There are too few rows to tell. That takes 20 frauds, on 10 cards."
    ) %}
    {{ return(lines | join("\n")) }}
{% endmacro %}
