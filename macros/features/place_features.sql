{#
    Distances between the places of one row, and from the card's earlier places. A place is held in
    hundred-thousandths of a degree, as a whole number that can be summed or packed exactly.
#}
{% macro add_place_features(made, columns) %}
    {% set places = fraudsql.places(columns) %}
    {% for latitude, longitude in places %}
        {% set n = loop.index %}
        {% do made.terms.update({
            "north_" ~ n: "case when abs({0}) <= 90 then cast(floor({0} * 1e5 + 5e-1) as bigint) end".format(fraudsql.stored_name(latitude)),
            "east_" ~ n: "case when abs({0}) <= 360 then cast(floor({0} * 1e5 + 5e-1) as bigint) end".format(fraudsql.stored_name(longitude)),
        }) %}
        {% for other, _ in places[:n - 1] %}
            {% do fraudsql.add_features(made, "places", [(
                "km_between_places_<a>_<b>", "north_<a> east_<a> north_<b> east_<b>",
                fraudsql._kilometres("north_<a>", "east_<a>", "north_<b>", "east_<b>"), "{} km between <one> and <other>",
            )], {"a": loop.index | string, "b": n | string, "one": fraudsql.noun(other.name), "other": fraudsql.noun(latitude.name)}) %}
        {% endfor %}
    {% endfor %}
    {% do fraudsql._add_travel(made) if places and "key_card" in made.terms and not places[0][0].describes_card %}
{% endmacro %}


{% macro _add_travel(made) %}
    {% set is_placed = "uses = 1 and north_1 is not null and east_1 is not null" %}
    {% set north, east = "radians(north_1 / 1e5)", "radians(east_1 / 1e5)" %}
    {% set summable = ("case when " ~ is_placed ~ " then cast(floor({0} * 1e7 + 5e-1) as bigint) end").format %}
    {% do made["values"].update(
        place="case when " ~ is_placed ~ " then (north_1 + 9000000) * 100000000 + east_1 + 36000000 end",
        placed="case when " ~ is_placed ~ " then 1 else 0 end",
        place_x=summable("cos({0}) * cos({1})".format(north, east)),
        place_y=summable("cos({0}) * sin({1})".format(north, east)),
        place_z=summable("sin({0})".format(north)),
    ) %}

    {% set keys = "card+presence" if "presence" in made["keys"] else "card" %}
    {% set last = "last(place, <keys>, 30d)" %}
    {% set km = fraudsql._kilometres("north_1", "east_1", "(floor(" ~ last ~ " / 1e8) - 9e6)", "(" ~ last ~ " % 100000000 - 36e6)") %}
    {# Six minutes more keep two payments in one place and moment from being a journey. #}
    {% set speed = km ~ " / (24 * since_last(placed, <keys>, 30d) + 1e-1)" %}
    {% set sum = "cast(total(place_{0}, <keys>, 30d before 1d) as double)".format %}
    {% set usual = fraudsql._kilometres(
        "north_1", "east_1",
        "1e5 * degrees(atan2({2}, sqrt({0} * {0} + {1} * {1})))".format(sum("x"), sum("y"), sum("z")),
        "1e5 * degrees(atan2({1}, {0}))".format(sum("x"), sum("y")),
    ) %}
    {% do made["values"].update(speed="case when uses = 1 then " ~ speed | replace("<keys>", keys) ~ " end") %}
    {% do fraudsql.add_features(made, "places", [
        ("km_from_last_place", "<here>", km, "{} km from this card's last place"),
        ("speed_from_last_place", "<here>", speed, "{} km/h from this card's last place"),
        ("top_speed_6h", "<here>", "largest(speed, <keys>, 6h)", "this card moved at up to {} km/h in the last 6 hours"),
        ("km_from_usual_place", "<here>", "case when total(placed, <keys>, 30d before 1d) > 0 then " ~ usual ~ " end",
            "{} km from this card's usual place"),
    ], {"here": "key_card north_1 east_1", "keys": keys}) %}
{% endmacro %}


{# The great circle, to the metre, so that the last bits of a sine don't tell engines apart. #}
{% macro _kilometres(north, east, other_north, other_east) %}
    {{ return((
        "(floor(12742e3 * asin(sqrt(abs(power(sin(radians(({0} - {2}) / 2e5)), 2) + cos(radians({0} / 1e5))"
        ~ " * cos(radians({2} / 1e5)) * power(sin(radians(({1} - {3}) / 2e5)), 2)) / (1 + 1e-15))) + 5e-1) / 1e3)"
    ).format(north, east, other_north, other_east)) }}
{% endmacro %}
