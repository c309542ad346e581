{#
    Each tree as one CASE expression: a list of rows with fold, tree and `expression`.

    The engine writes the text, from one piece for each node in depth-first order. An odd node,
    where rows go that fail a test, continues its parent's CASE, and closes it if it is a leaf.
    `test` and `leaf` are SQL for the text of a node's test and of a leaf's result.
#}
{% macro tree_expressions(nodes, test=none, leaf=none) %}
    {% set sql = fraudsql.dialect() %}
    {% set threshold = fraudsql.number_as_sql("threshold") %}
    {% set test = test or "concat(feature, ' ', operator, ' ', " ~ threshold ~ ")" %}
    {% set leaf = leaf or fraudsql.number_as_sql("value") %}
    {% set query %}
        with
            pieces as (
                select
                    fold,
                    tree,
                    -- By the leftmost descendant at the deepest level, parents first.
                    node * power(2, {{ fraudsql.max_tree_depth() }} - depth) * 32 + depth as place,
                    case
                        when node = 1 or node % 2 = 0
                        then
                            case
                                when operator is null then {{ leaf }}
                                else concat('case when ', {{ test }}, ' then')
                            end
                        when operator is null then concat('else ', {{ leaf }}, ' end')
                        else concat('when ', {{ test }}, ' then')
                    end as piece
                from {{ nodes }} as nodes
            )

        select fold, tree, {{ sql.ordered_text("piece", "place", "' '") }} as expression
        from pieces
        group by fold, tree
        order by fold, tree
    {% endset %}
    {{ return(fraudsql.fetch(query)) }}
{% endmacro %}


{# SQL for the sum of one fold's trees, out of the result of `tree_expressions`. #}
{% macro sum_of_trees(trees, fold) %}
    {% set own = trees | selectattr("fold", "eq", fold) %}
    {{ return(fraudsql.add_up(own | map(attribute="expression") | list)) }}
{% endmacro %}


{# SQL for the sum of the trees that a detector has stored for one fold. #}
{% macro sum_of_stored_trees(detector, fold) %}
    {% set nodes = "(select * from " ~ detector.parameters ~ " where fold = " ~ fold ~ ")" %}
    {{ return(fraudsql.sum_of_trees(fraudsql.tree_expressions(nodes), fold)) }}
{% endmacro %}


{% macro stored_fitted_rate(detector, fold) %}
    {{ return(fraudsql.fetch_one(
        "select max(fitted_rate) as rate from " ~ detector.parameters ~ " where fold = " ~ fold
    ).rate) }}
{% endmacro %}


{# What `number` does in Jinja, done by the engine: a double as the text of a double literal. #}
{% macro number_as_sql(value) %}
    {% set digits = fraudsql.dialect().as_text(value) %}
    {% set exponent = "case when lower(" ~ digits ~ ") like '%e%' then '' else 'e0' end" %}
    {{ return("concat(" ~ digits ~ ", " ~ exponent ~ ")") }}
{% endmacro %}
