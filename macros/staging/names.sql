{#
    What the words of a name say. For each role, patterns from the surest to the least sure, over a
    name without letter case and separators. A role that is added here is found, and can be set.
#}
{% macro role_names() %}
    {% set parts = {
        "tx": "(?:transaction|trans|tran|txn|trx|tx)",
        "event": "(?:transaction|trans|tran|txn|trx|tx|payment|purchase|order|event|charge|sale|transfer"
            ~ "|operation|auth|authori[sz]ation)",
        "key": "(?:id|number|num|nbr|no|key|uuid|token|hash|reference|ref)",
        "when": "(?:date|time|stamp|ts|dt|at|on|utc|gmt|local|unix|epoch|ms|millis|milliseconds|sec|seconds)",
        "unit": "(?:usd|eur|gbp|inr|cad|aud|cents|minor)?",
        "flag": "(?:flag|flg|label|ind|indicator|bool|yn)?",
    } %}
    {% set names = {
        "label": [
            "(?:is|has|was|confirmed|{event})*(?:fraud|fraudulent|fraude|frd){flag}|(?:is|{event})*(?:class|label|target)",
            "(?:is|has|was|{event})*(?:chargeback|chargedback|cbk|cb){flag}|fraud(?:reported|found|confirmed|status)",
        ],
        "id": ["{tx}(?:id|number|num|no|key|uuid)", "id|paymentid", "(?:{event}|psp){key}|uuid", "{event}.*id"],
        "time": [
            "{event}*(?:date|time|ts|dt|unix|epoch)(?:{when}|{event})*|(?:utc|local){event}*(?:date|time){when}*|when",
            "{when}*{event}*(?:created|creation|occurred|started|initiated|placed|purchased|authori[sz]ed){when}*",
            "{when}*(?:booking|booked|post|posted|posting|paid|processed|completed){when}+",
            "(?:time|{event})?(?:step|time|elapsed)?(?:step|day|hour|minute|second)"
            ~ "|(?:time|elapsed|{event})+(?:day|hour|minute|second)s"
            ~ "|(?:day|hour|minute|second)s(?:elapsed|sincestart)",
        ],
        "amount": [
            "{event}*(?:amount|amt){event}*",
            "{event}*(?:amount|amt){unit}|{event}+(?:value|price|total|sum){unit}"
            ~ "|(?:total|gross)(?:amount|amt|price|collected)?{unit}"
            ~ "|grandtotal|amount(?:authori[sz]ed|paid|charged)|(?:betrag|montant|importe|monto|valor){unit}",
            "price|(?:billing|billed|paid)(?:amount|amt)|grosssales"
            ~ "|(?:gross)?(?:debit|credit)(?:amount|gc)?|(?:money|paid)(?:in|out)",
        ],
        "currency": ["{event}*(?:amount)?(?:currency|ccy|curr)(?:code|iso|isocode)?",
            "(?:gross|billing)currency(?:code)?"],
        "card": [
            "(?:card)?fingerprint",
            "(?:credit|debit|payment|masked|hashed)?(?:card|crd|cc|pan){key}*",
            "(?:customer|cust|cardholder){key}*",
            "(?:user|client|member|buyer|shopper){key}*",
            "(?:account|acct){key}*|(?:name|account)?(?:payer|sender|originator)(?:account|name|{key})*"
            ~ "|(?:name|account)(?:orig|origin|from)|(?:orig|origin|source|from)(?:account|acct){key}*",
            "(?:customer|buyer|shopper|payer|from)?email(?:address)?",
        ],
        "merchant": [
            "(?:merchant|merch)(?:id|number|num|no|key)|mid",
            "merchant(?:name)?",
            "terminal{key}*",
            "(?:name|account)?(?:payee|recipient|receiver|beneficiary|counterparty)(?:account|{key})*"
            ~ "|(?:name|account)(?:dest|destination|to)|(?:dest|destination|target|to)(?:account|acct){key}*"
            ~ "|(?:seller|store|shop|vendor){key}+",
            "(?:payee|recipient|receiver|beneficiary|counterparty)name",
        ],
    } %}
    {% for role, patterns in names.items() %}
        {% set filled = [] %}
        {% for pattern in patterns %} {% do filled.append(pattern.format(**parts)) %} {% endfor %}
        {% do names.update({role: filled}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# The columns whose names suggest a role, as a list for each of its patterns. #}
{% macro named_like(columns, role) %}
    {% set ranks = [] %}
    {% for pattern in fraudsql.role_names()[role] %}
        {% do ranks.append([]) %}
        {% for column in columns if modules.re.fullmatch(pattern, fraudsql.bare_name(column.name)) %}
            {% do ranks[-1].append(column) %}
        {% endfor %}
    {% endfor %}
    {{ return(ranks) }}
{% endmacro %}


{% macro bare_name(name) %} {{ return(modules.re.sub("[\\W_]", "", name | lower)) }} {% endmacro %}


{# Whether a pattern matches whole words of a column's name, as in "is flagged fraud" for isFlaggedFraud. #}
{% macro has_word(column, pattern) %}
    {{ return(modules.re.search("\\b(?:" ~ pattern ~ ")\\b", fraudsql.words_of(column.name)) is not none) }}
{% endmacro %}


{% macro words_of(name) %}
    {{ return(modules.re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\\d+", name) | join(" ") | lower) }}
{% endmacro %}


{% macro is_named_id(column) %}
    {{ return(fraudsql.has_word(column, "(?:id|uuid|guid)$") and column.type != "number"
        or column.type == "integer" and fraudsql.has_word(column, "(?:number|num|nbr|no)$")
        and fraudsql.named_like([column], "card") | select | list != []) }}
{% endmacro %}


{# Whether a name says that the column tells who or what took part, as device_id and ship_address do. #}
{% macro is_named_party(column) %}
    {% set key = "(?: ?(?:id|key|no|num|number|hash|token|ref|fp|fingerprint|address|addr|name))" %}
    {% set party = "(?:customer|cust|client|user|member|buyer|account|acct|card|device|dev|fingerprint|cookie|e ?mail|ip|ipv [46]"
        ~ "|address|addr|street|phone|mobile|msisdn|imei|terminal|atm|merchant|seller|payee|payer|recipient|receiver|sender"
        ~ "|beneficiary|counterparty|iban|wallet)" %}
    {{ return(not column.fractions and not fraudsql.is_named_measure(column) and (
        fraudsql.has_word(column, party ~ key ~ "+$")
        or fraudsql.has_word(column, party ~ "$") and (column.type == "text" or fraudsql.has_word(column, "^" ~ party ~ "$"))
    )) }}
{% endmacro %}


{# A name such as prior_chargebacks or zip_distance is about a measure, whatever else it mentions. #}
{% macro is_named_measure(column) %}
    {{ return(fraudsql.has_word(column, "prior|prev|previous|previously|past|last|history|historical|before|ever"
        ~ "|count|cnt|^n|^num|number of|rate|ratio|share|pct|score|risk|prob|probability|mean|avg|freq|frequency"
        ~ "|dist|distance|age|since|\\d+ (?:d|h|m|days?|hours?|months?)")) }}
{% endmacro %}


{% macro is_named_code(column) %}
    {{ return(fraudsql.has_word(column, "last (?:4|four)|first (?:6|six|8|eight)|suffix$")
        or not fraudsql.is_named_measure(column) and fraudsql.has_word(
        column,
        "mcc|sic|naics|zip|zipcode|postcode|postal|pincode|plz|iin|^bin|(?:card|issuer) bin|eci|avs"
        ~ "|(?:\\w*code|cd|response|type|category|country|currency"
        ~ "|state|region|channel|mode|method|status|reason)(?: \\d+)?$",
    )) }}
{% endmacro %}


{# Whether a name says that the column records what came of a payment. #}
{% macro is_named_outcome(column) %}
    {{ return(not fraudsql.is_named_measure(column) and fraudsql.has_word(
        column,
        "disputed?|charge ?back|cbk|investigation|fraud (?:type|reason|scenario|pattern|category|status|amount|loss)"
        ~ "|(?:review|case|analyst) (?:outcome|result|decision|status|verdict)"
        ~ "|refunded|refund (?:reason|status|amount)|partial refunds",
    )) }}
{% endmacro %}
