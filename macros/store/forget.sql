{#
    Erases a card's rows, or the rows before a date, from the store and the study: the one exception
    to appending. Returns {table: rows}. Run again, it finishes what a failed run left.
#}
{% macro erase(before=none, card=none, dry_run=false) %}
    {% if (before is none) == (card is none) %}
        {% do fraudsql.fail("say what to forget: the rows before a date (--before), or a card's (--card).") %}
    {% endif %}
    {% set key = fraudsql._card_key(card) if card is not none else none %}
    {% set conditions = fraudsql._of_card(key) if key else fraudsql._before(before) %}
    {% set erased = {} %}
    {% for table, condition in fraudsql._in_study(conditions.pop("study"), key) + conditions.items() | list %}
        {% set total = fraudsql.fetch_one("select count(*) as total from " ~ table ~ " where " ~ condition).total %}
        {% do erased.update({table | replace('"', "") | replace("`", ""): total}) if total %}
        {% do fraudsql.delete_rows(table, condition) if total and not dry_run %}
    {% endfor %}
    {% if erased and not dry_run %}
        {% do fraudsql.delete_rows(fraudsql.stored("withdrawals"), "transaction_id is not null and transaction_id not in"
            ~ " (select transaction_id from " ~ fraudsql.stored("feedback") ~ ")") %}
    {% endif %}
    {% do fraudsql.drop_work_tables() %}

    {% for table, total in erased.items() %}
        {% do fraudsql.say("{0} {1:,} rows of {2}.".format("would erase" if dry_run else "erased", total, table)) %}
    {% else %} {% do fraudsql.say("no stored row matches, so nothing is erased.") %}
    {% endfor %}
    {% do fraudsql._say_what_is_left(key) if key %}
    {{ return(erased) }}
{% endmacro %}


{% macro _card_key(card) %}
    {% set column = fraudsql.by_role(fraudsql.saved_model().source_columns).get("card", {}) %}
    {% set key = fraudsql.fetch_one("select {0} as card from (select {1} as card) as given".format(
        fraudsql.list_key({"name": "card", "type": "text"}, none if column.type == "integer" else "card"), fraudsql.text(card)
    )).card %}
    {% do fraudsql.fail("the card to forget is empty.") if not key %}
    {{ return(key) }}
{% endmacro %}


{# {table: the condition for a card's rows}. The key `study` has the condition on `transactions`. #}
{% macro _of_card(key) %}
    {% set is_it = "card = " ~ fraudsql.text(key) %}
    {% set conditions, other_lists = {"study": is_it}, [0] %}
    {% for name in ["history", "cases", "decisions", "feedback"] %}
        {% do conditions.update({fraudsql.stored(name): is_it}) %}
    {% endfor %}
    {% for rule in fraudsql.fetch("select * from " ~ fraudsql.stored("rules") ~ " where list_column is not null")
        if fromjson(rule.inputs)[rule.list_column | lower].role != "card"
    %}
        {% do other_lists.append(rule.revision) %}
    {% endfor %}
    {% do conditions.update({fraudsql.stored("rule_values"): "value = {0} and revision not in ({1})".format(
        fraudsql.text(key), other_lists | join(", ")
    )}) %}
    {{ return(conditions) }}
{% endmacro %}


{# Like _of_card(), for the rows before a date. A row whose time is missing, or is no date, counts from when it was stored. #}
{% macro _before(date) %}
    {% set sql = fraudsql.dialect() %}
    {% set moment = "try_cast(" ~ fraudsql.text(date) ~ " as timestamp)" %}
    {% set found = fraudsql.fetch_one("select {0} as seconds, {1} > {2} as is_ahead".format(sql.epoch_seconds(moment), moment, sql.now())) %}
    {% if found.seconds is none or not modules.re.fullmatch("\\d{4}-\\d\\d-\\d\\d", date | string) or found.is_ahead %}
        {% do fraudsql.fail("--before takes a date up to today, such as 2026-03-31, and not " ~ fraudsql.shown(date) ~ ".") %}
    {% endif %}
    {% set is_old = ("coalesce(case when {0} then time_seconds < " ~ fraudsql.number(found.seconds) ~ " end, {1})").format %}
    {% set versions = "{0} inner join {1} using (training, detector)".format(fraudsql.stored("policies"), fraudsql.stored("saved_models")) %}
    {% set among = ("{0} in (select {0} from " ~ versions ~ " where {1})").format %}
    {% set last = fraudsql.fetch_one("select holds_dates, saved_at < " ~ moment ~ " as is_old from " ~ versions ~ " order by version desc limit 1") %}
    {{ return({
        "study": is_old(last.holds_dates is true, last.is_old is true),
        fraudsql.stored("history"): is_old(among("history_key", "holds_dates"), among("history_key", "saved_at < " ~ moment)),
        fraudsql.stored("cases"): is_old(among("training", "holds_dates"), among("training", "saved_at < " ~ moment)),
        fraudsql.stored("decisions"): is_old(among("version", "holds_dates"), "decided_at < " ~ moment),
        fraudsql.stored("feedback"): is_old(fraudsql.active_version().holds_dates is true, "recorded_at < " ~ moment),
    }) }}
{% endmacro %}


{# [(table, condition)] for the study. `transactions` comes last, since it says which rows those are. #}
{% macro _in_study(condition, key) %}
    {% set built = fraudsql.relations_beside(fraudsql.live("transactions")) %}
    {% set ids = fraudsql.work_table(
        "forgotten", "select transaction_id, row_hash, card from " ~ fraudsql.live("transactions") ~ " where " ~ condition
    ) if "transactions" in built %}
    {% set found = [] %}
    {% for name in fraudsql.model_names() | reject("eq", "transactions") | sort if built.get(name) == "table" %}
        {% set columns = fraudsql.typed_columns(fraudsql.live(name)) | map(attribute="name") | list %}
        {% set link = ["transaction_id", "row_hash"] | select("in", columns) | first %}
        {% set test = "{0} in (select {0} from {1})".format(link, ids) if link and ids
            else "card in (select coalesce('card ' || card, 'row ' || {0}) from {1})".format(
                fraudsql.dialect().as_text("transaction_id"), ids
            ) if name == "backtest_checked_cards" and ids
            else condition if name == "decisions_on_new_rows"
            else "level = lower(" ~ fraudsql.text(key) ~ ")"
                ~ " and regexp_replace(staged_name, '^(rarity of|amount for) ', '') in (select staged_name from "
                ~ fraudsql.live("input_columns") ~ " where role = 'card')" if key and name == "category_encodings" %}
        {% do found.append((fraudsql.live(name), test)) if test %}
    {% endfor %}
    {{ return(found + ([(fraudsql.live("transactions"), condition)] if ids else [])) }}
{% endmacro %}


{# A saved model and a rule's condition are never rewritten. #}
{% macro _say_what_is_left(key) %}
    {% set literal = fraudsql.text(fraudsql.text(key | lower, "duckdb")) %}
    {% for row in fraudsql.fetch(
        "select distinct version from {0} inner join {1} using (training, detector) where contains(duckdb_sql, {2}) order by 1"
        .format(fraudsql.stored("policies"), fraudsql.stored("saved_models"), literal)
    ) %}
        {% do fraudsql.say("version " ~ row.version ~ " still has this key as a category's level, in its saved SQL.") %}
    {% endfor %}
    {% for rule in fraudsql.fetch("select distinct name, condition from " ~ fraudsql.stored("rules") ~ " where condition is not null")
        if key in fraudsql.condition_tokens(rule.condition) | map(attribute="text")
    %}
        {% do fraudsql.say("the table rules still has this key, in a condition of the rule " ~ rule.name ~ ".") %}
    {% endfor %}
{% endmacro %}
