with
    counts as (
        select
            detector,
            split,
            threshold,
            {%- for count in ["tp", "fp", "fn", "tn", "textbook_tp", "textbook_fp"] %}
                cast({{ count }} as bigint) as {{ count }},
            {%- endfor %}
            caught_amount,
            missed_amount
        from {{ ref("fraudsql", "confusion_counts") }}
    ),

    -- Tied rows share a step, so each of their frauds gets the precision at the end of the tie.
    rankings as (
        select
            detector,
            split,
            sum({{ fraudsql.ratio("frauds * tp", "all_frauds * (tp + fp)") }}) as average_precision,
            sum(
                {{ fraudsql.ratio("frauds * tp", "all_frauds * (tp + fp * authentic_weight)") }}
            ) as real_average_precision,
            sum(
                {{ fraudsql.ratio("authentic * (tp - frauds / 2e0)", "all_frauds * all_authentic") }}
            ) as roc_auc,
            max(authentic_weight) as authentic_weight
        from {{ ref("fraudsql", "score_steps") }}
        group by detector, split
    ),

    weighted as (
        select *, fp * authentic_weight as real_fp
        from counts
        inner join rankings using (detector, split)
    )

select
    detector,
    split,
    threshold,
    tp,
    fp,
    fn,
    tn,
    {{ fraudsql.ratio("tp + tn", "tp + fp + fn + tn") }} as accuracy,
    coalesce({{ fraudsql.ratio("tp", "tp + fp") }}, 0) as precision,
    {{ fraudsql.ratio("tp", "tp + fn") }} as recall,
    {{ fraudsql.f_beta(1, "tp", "fp", "fn") }} as f1,
    {{ fraudsql.f_beta(2, "tp", "fp", "fn") }} as f2,
    coalesce(
        {{ fraudsql.ratio(
            "1e0 * tp * tn - 1e0 * fp * fn",
            "sqrt(1e0 * (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))",
        ) }},
        0
    ) as mcc,
    average_precision,
    roc_auc,
    case
        when real_fp is not null then coalesce({{ fraudsql.ratio("tp", "tp + real_fp") }}, 0)
    end as real_precision,
    case
        when tp + fn > 0 and real_fp is not null
        then {{ fraudsql.f_beta(2, "tp", "real_fp", "fn") }}
    end as real_f2,
    real_average_precision,
    {{ fraudsql.ratio("textbook_tp", "textbook_tp + textbook_fp") }} as textbook_precision,
    {{ fraudsql.ratio("textbook_tp", "tp + fn") }} as textbook_recall,
    case
        when textbook_tp is not null
        then {{ fraudsql.f_beta(2, "textbook_tp", "textbook_fp", "tp + fn - textbook_tp") }}
    end as textbook_f2,
    caught_amount,
    missed_amount
from weighted
order by detector, split
