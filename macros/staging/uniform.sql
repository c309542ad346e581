{#
    A number between 0 and 1 that depends only on the seed, the purpose and a non-negative
    integer key. The fifth power permutes the integers modulo this prime; unlike a linear step,
    it makes the draws for different seeds and purposes independent of each other.
#}
{% macro uniform(key, purpose) %}
    {% set prime = fraudsql.hash_prime() %}
    {% set offset = fraudsql.text_hash(fraudsql.setting("seed") ~ " " ~ purpose) %}
    {% set shifted = "((cast(" ~ key ~ " as bigint) + " ~ offset ~ ") % " ~ prime ~ ")" %}
    {% set fifth_power = shifted ~ (" * " ~ shifted ~ " % " ~ prime) * 4 %}
    {{ return("((" ~ fifth_power ~ " + 5e-1) / " ~ prime ~ ")") }}
{% endmacro %}


{# 2^31 - 1: the product of two remainders fits a 64-bit integer. #}
{% macro hash_prime() %} {{ return(2147483647) }} {% endmacro %}


{% macro text_hash(text) %}
    {{ return(local_md5(text)[:12] | int(base=16) % (fraudsql.hash_prime() - 1) + 1) }}
{% endmacro %}
