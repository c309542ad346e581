{# The relation that holds the transactions. #}
{% macro source_relation() %}
    {% set source = fraudsql.setting("source") %}
    {{ return(fraudsql._bundled_relation() if source is none else fraudsql.given_source(source | string)) }}
{% endmacro %}


{# The ULB set in seeds/, with its reference split. #}
{% macro _bundled_relation() %}
    {% set sql = fraudsql.dialect() %}
    {% set files = [] %}
    {% for name in ["creditcard", "creditcard_reference_split"] %}
        {% set path = fraudsql.package_folder() ~ "/seeds/" ~ name ~ ".parquet" %}
        {% do files.append(sql.parquet_file(fraudsql.text(path), fraudsql.quote("file:" ~ path))) %}
    {% endfor %}
    (
        select ulb.{{ sql.all_except("row_number") }}, row_number as fraudsql_row, reference
        from {{ files[0] }} as ulb
        inner join
            {{ files[1] }} as splits using (row_number) {{ "limit 0" if not fraudsql.has_rows() }}
    )
{% endmacro %}


{# The date order and decimal mark that a file was read by, which python/fraudsql/files.py notes. #}
{% macro how_it_was_read(source) %}
    {{ return(fraudsql.fetch_one("select date_order, decimal_mark from fraudsql_files.main.transactions__reading")
        if modules.re.search('^"?fraudsql_files"?[.]', source | string) else {}) }}
{% endmacro %}
