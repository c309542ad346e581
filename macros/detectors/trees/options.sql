{#
    A detector's options, with those left at none taken from `sized`. `limits` gives the lowest
    and the highest value of each; where the lowest is a whole number, the option must be one too.
#}
{% macro tree_options(detector, sized, limits) %}
    {% set options = dict(detector.options) %}
    {% for name, (low, high) in limits.items() %}
        {% set value = sized.get(name) if options[name] is none else options[name] %}
        {% set kind = "whole number" if low is integer else "number" %}
        {% set is_of_kind = (value is integer) if (low is integer) else (value is number) %}
        {% if not (is_of_kind and low <= value <= high) %}
            {% do fraudsql.fail(
                "The option " ~ name ~ " of " ~ detector.name ~ " must be a " ~ kind ~ " from "
                ~ low ~ " to " ~ high ~ ", not " ~ value ~ "."
            ) %}
        {% endif %}
        {% do options.update({name: value}) %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{% macro require_both_classes(detector, training) %}
    {% for fold in training.folds if not (training.frauds[fold] and training.authentic[fold]) %}
        {% do fraudsql.fail(
            detector.name ~ " needs both classes outside fold " ~ fold ~ ", and there are "
            ~ training.frauds[fold] ~ " frauds and " ~ training.authentic[fold]
            ~ " authentic rows. Try another split, or leave this detector out."
        ) %}
    {% endfor %}
{% endmacro %}
