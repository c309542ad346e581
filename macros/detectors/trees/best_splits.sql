{#
    The rule for `grow_trees` that searches histograms of binned rows for the greatest gain,

        G_passed^2 / (H_passed + l2) + G_failed^2 / (H_failed + l2) - G^2 / (H + l2),

    where G sums gradients and H hessians. With a row's weight as its hessian, its weighted label
    as its gradient and no l2, that is half the decrease in Gini impurity.
    Given a `width`, only that many nodes of a tree's level are split: those that gain most.
    Each node searches a subset of its own, unless `is_by_tree`.
#}
{% macro best_split_rule(subsets, l2, min_hessian, min_gain=0, width=none, is_by_tree=false) %}
    {{ return({
        "histograms": fraudsql._histograms,
        "splits": fraudsql._best_splits,
        "sums": ["gradient", "hessian"],
        "subsets": subsets,
        "is_by_tree": is_by_tree,
        "width": width,
        "l2": fraudsql.number(l2),
        "min_hessian": fraudsql.number([min_hessian, 1e-9] | max),
        "min_gain": fraudsql.number([min_gain, 1e-9] | max),
    }) }}
{% endmacro %}


{#
    Rounds to a whole number of 2^-20. Doubles add such numbers without error up to 2^33, so a sum
    does not depend on the order of its rows, and neither does a tree.
#}
{% macro summable(value) %}
    {{ return("(round((" ~ value ~ ") * 1048576e0) / 1048576e0)") }}
{% endmacro %}


{% macro _best_splits(histograms, rule) %}
    {% set sql = fraudsql.dialect() %}
    {% set histogram = "partition by fold, tree, node, position" %}
    with
        cuts as (
            select
                fold,
                tree,
                node,
                position,
                bin
                {% for column in rule.sums %}
                    ,
                    sum({{ column }}) over ({{ histogram }}) as {{ column }},
                    sum(case when bin is not null then {{ column }} end) over (
                        {{ histogram }}
                    ) as {{ column }}_known,
                    sum({{ column }}) over (
                        {{ histogram }} order by bin nulls last rows unbounded preceding
                    ) as {{ column }}_below
                {% endfor %}
            from {{ histograms }}
        ),

        sides as (
            select
                *,
                gradient_known - gradient_below as gradient_above,
                hessian_known - hessian_below as hessian_above
            from cuts
        ),

        gains as (
            select
                *,
                {{ fraudsql._split_gain("below", rule) }} as gain_below,
                {{ fraudsql._split_gain("above", rule) }} as gain_above
            from sides
        ),

        candidates as (
            select
                *,
                greatest(gain_below, gain_above) as gain,
                -- Features with equal gains take turns.
                (position + tree) * (position + node % 251) % 251 as tie_break,
                case
                    when gain_below > gain_above
                    then '<='
                    when gain_below < gain_above
                    then '>'
                    -- No value was missing here, so those met later follow the heavier side.
                    when hessian_below <= hessian_above
                    then '<='
                    else '>'
                end as operator,
                case
                    when gain_below > gain_above then hessian_below else hessian_above
                end as hessian_passed
            from gains
        ),

        winners as (
            select
                fold,
                tree,
                node,
                {{ sql.greatest_record("gain, tie_break, position, bin, operator, hessian_passed") }}
                as best,
                max(gradient) as gradient,
                max(hessian) as hessian
            from candidates
            group by fold, tree, node
        )

    select
        fold,
        tree,
        node,
        best.position,
        case
            when
                best.gain > {{ rule.min_gain }}
                {% if rule.width %}
                    and row_number() over (partition by fold, tree order by best.gain desc, node)
                    <= {{ rule.width }}
                {% endif %}
            then best.operator
        end as operator,
        best.bin as cut,
        best.gain,
        2 * node + case when 2 * best.hessian_passed <= hessian then 0 else 1 end as lighter_child,
        gradient,
        hessian
    from winners
{% endmacro %}


{# The gain when the known values on one side of the cut pass the test, and all others fail it. #}
{% macro _split_gain(side, rule) %}
    {% set gradient, hessian = "gradient_" ~ side, "hessian_" ~ side %}
    case
        when
            bin is not null
            and least({{ hessian }}, hessian - {{ hessian }}) >= {{ rule.min_hessian }}
        then
            {{ gradient }} * {{ gradient }} / ({{ hessian }} + {{ rule.l2 }})
            + (gradient - {{ gradient }})
            * (gradient - {{ gradient }})
            / (hessian - {{ hessian }} + {{ rule.l2 }})
            - gradient * gradient / (hessian + {{ rule.l2 }})
        else 0e0
    end
{% endmacro %}
