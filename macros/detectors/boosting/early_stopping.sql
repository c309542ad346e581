{#
    The pool's log loss, ln(1 + e^margin) - y margin: `training` under model 0, and `held_out`
    under the model that left each row out.
#}
{% macro _pool_losses(pool, training) %}
    {% set sql = fraudsql.dialect() %}
    {% set loss = "greatest(margin, 0e0) + ln(1e0 + exp(-abs(margin))) - is_fraud * margin" %}
    {% set query %}
        with
            judged as (
                select fold, is_fraud, weight, {{ sql.element_at("margins", "fold + 1") }} as margin
                from {{ pool }}
                cross join {{ fraudsql.numbers("fold", 0, training.folds | max) }} as folds
                where fold = 0 or fold = row_fold
            ),

            losses as (
                select fold, {{ fraudsql.summable("weight * (" ~ loss ~ ")") }} as loss from judged
            )

        select
            sum(case when fold = 0 then loss else 0e0 end) as training,
            sum(case when fold > 0 then loss else 0e0 end) as held_out
        from losses
    {% endset %}
    {{ return(fraudsql.fetch_one(query)) }}
{% endmacro %}


{#
    Two pools estimate the same loss differently, so progress is the `change` in held-out loss,
    added up within each pool.
#}
{% macro _start_progress() %}
    {{ return({"change": 0, "best_change": none, "best_round": 0, "kept_rounds": 0}) }}
{% endmacro %}


{% macro _rebase_progress(progress, losses) %}
    {% do progress.setdefault("first_training_loss", losses.training) %}
    {% do progress.update(held_out=losses.held_out) %}
{% endmacro %}


{#
    Keeps the rounds up to the last one within 1% of the best held-out loss: model 0 learns from
    more rows than the others, and so bears more trees.
#}
{% macro _track_progress(progress, losses, round, detector) %}
    {% if not losses.training <= 2 * progress.first_training_loss %}
        {% do fraudsql.fail(
            detector.name ~ " diverged: by round " ~ round ~ " its training loss had more than"
            ~ " doubled. Lower its option learning_rate or max_step."
        ) %}
    {% endif %}
    {% set change = progress.change + losses.held_out - progress.held_out %}
    {% do progress.update(change=change, held_out=losses.held_out) %}
    {% if progress.best_change is none or change <= progress.best_change %}
        {% do progress.update(best_change=change, best_round=round) %}
    {% endif %}
    {% if change <= progress.best_change + 0.01 * losses.held_out %}
        {% do progress.update(kept_rounds=round) %}
    {% endif %}
{% endmacro %}
