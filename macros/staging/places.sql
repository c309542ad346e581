{#
    Marks each `coordinate`, with the number of its `place`. Place 1 is where the transaction took
    place. `remote_values` (JSON) are those of a column that say that the card wasn't there.
#}
{% macro find_places(columns) %}
    {% set places = fraudsql._named_place(columns) %}
    {% if places is none %} {{ return(none) }} {% endif %}
    {% set taken = places | sum(start=[]) %}

    {% set by_name = {} %}
    {% for column in columns if column.use == "number" and column.fractions and column not in taken %}
        {% for coordinate, words, limit in [("latitude", "lat|latitude|latitud", 90), ("longitude", "lon|long|lng|longitude|longitud", 360)]
            if fraudsql.has_word(column, words) and -limit <= column.minimum and column.maximum <= limit
        %}
            {% set rest = modules.re.sub("\\b(?:" ~ words ~ ")\\b", "", fraudsql.words_of(column.name)) %}
            {% do by_name.setdefault(rest, {}).update({coordinate: column}) %}
        {% endfor %}
    {% endfor %}
    {% set found = [] %}
    {% for pair in by_name.values() if pair | length == 2 %}
        {% do found.append((
            pair.latitude.describes_card is true or fraudsql.has_word(pair.latitude, "home|billing|customer|cust|user|holder|cardholder"),
            not fraudsql.has_word(pair.latitude, "merch|merchant|terminal|store|shop|pos|transaction|txn|tx"),
            [pair.latitude, pair.longitude],
        )) %}
    {% endfor %}

    {% for latitude, longitude in (places + found | sort(attribute="0,1") | map("last") | list)[:4] %}
        {% do latitude.update(coordinate="latitude", place=loop.index) %}
        {% do longitude.update(coordinate="longitude", place=loop.index) %}
    {% endfor %}
    {% do fraudsql._find_remote_values(columns) if places or found %}
{% endmacro %}


{# The place that the settings name, in a list; none if they switch places off. #}
{% macro _named_place(columns) %}
    {% set names = [fraudsql.setting("latitude"), fraudsql.setting("longitude")] | select | list %}
    {% if "none" in names | map("lower") %} {{ return(none) }}
    {% elif not names %} {{ return([]) }}
    {% elif not names[1:] %}
        {% do fraudsql.fail("set both " ~ fraudsql.setting_name("latitude") ~ " and " ~ fraudsql.setting_name("longitude") ~ ", or neither.") %}
    {% endif %}
    {% set place = [] %}
    {% for coordinate, limit in [("latitude", 90), ("longitude", 360)] %}
        {% set column = fraudsql.find_column(columns, fraudsql.setting(coordinate), coordinate) %}
        {% if column.use != "number" or column.holds_dates or column in place
            or [column.minimum or 0, column.maximum or 0] | map("abs") | max > limit %}
            {% do fraudsql.fail(fraudsql.setting_name(coordinate) ~ " names the column " ~ column.name
                ~ ", but needs one of its own that holds degrees between -" ~ limit ~ " and " ~ limit ~ ".") %}
        {% endif %}
        {% do place.append(column) %}
    {% endfor %}
    {{ return([place]) }}
{% endmacro %}


{# An online shop's address is not where the card is, so such payments are measured among themselves. #}
{% macro _find_remote_values(columns) %}
    {% set remote = "online|e ?com\\w*|internet|web|remote|moto|cnp|not present" %}
    {% for column in columns if column.use and not column.role %}
        {% set values = [] %}
        {% for level in column.levels or [] if column.use == "category" and fraudsql.has_word({"name": level}, remote) %}
            {% do values.append(level) %}
        {% endfor %}
        {% if column.use == "number" and (column.type == "boolean" or (column.minimum, column.maximum) == (0, 1) and not column.fractions) %}
            {% do values.extend([1] if fraudsql.has_word(column, remote) else [0] if fraudsql.has_word(column, "present") else []) %}
        {% endif %}
        {% if values %}
            {% do column.update(remote_values=tojson(values)) %} {{ return(none) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The (latitude, longitude) columns of each place, the transaction's first. #}
{% macro places(columns) %}
    {% set found = [] %}
    {% for _, pair in columns | selectattr("coordinate") | groupby("place") %}
        {% do found.append(pair | sort(attribute="coordinate")) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
