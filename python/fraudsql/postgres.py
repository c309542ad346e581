"""Translates a saved model's SQL from DuckDB to PostgreSQL, so that it computes the same values.

SQLGlot reads and writes the syntax. What is here is where the engines mean different things by it.
"""

import re
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, cast

import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp
from sqlglot.generators.postgres import PostgresGenerator
from sqlglot.optimizer.scope import Scope, traverse_scope

from fraudsql.macros import Macros

type Node = Any

NUMBER = r"'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,3})? *$'"
SPACES = r"E' \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000'"  # noqa: E501
LIMITS = {
    "BIGINT": "9223372036854775807",
    "INT": "2147483647",
    "DOUBLE": "1e308",
    "DECIMAL": "1e18",
}
LONGEST_NAME = 63
RECORD = "fraudsql_features"
ROW = "fraudsql_source_row"

#: What a rule may be made of. docs/postgres.md lists it.
IN_RULES = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Boolean, exp.Null, exp.Paren, exp.Case, exp.If),
    *(exp.And, exp.Or, exp.Not, exp.Is, exp.In, exp.Between, exp.Like, exp.ILike, exp.Escape),
    *(exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Mod, exp.Neg, exp.DPipe),
    *(exp.Abs, exp.Coalesce, exp.Nullif, exp.Least, exp.Greatest, exp.Floor, exp.Ceil, exp.Sqrt),
    *(exp.Exp, exp.Ln, exp.Log, exp.Pow, exp.Lower, exp.Upper, exp.Length, exp.Trim),
)


def exported(
    connection: DuckDBPyConnection, model: Mapping[str, Any], tables: tuple[str, str] | None
) -> str:
    """The SELECT over a table and its history or, without those, the script for psql."""
    macros = Macros(connection, {"label_delay_days": model["label_delay_days"]})
    booleans = [column for column in model["source_columns"] if column["type"] == "boolean"]
    pg = Translator(
        name for one in booleans for name in (one["name"], f"fraudsql_given_{one['position']}")
    )
    return str(
        macros.postgres_select(model, *tables, pg) if tables else macros.postgres_script(model, pg)
    )


class Translator:
    """What the macros of macros/postgres are given as `pg`."""

    def __init__(self, booleans: Iterable[str] = ()) -> None:
        self._writer = _Writer(dialect="postgres", comments=False)
        self._writer.booleans = frozenset(booleans)

    def sql(self, duckdb_sql: str) -> str:
        """A SELECT or an expression."""
        return self._writer.generate(_read(duckdb_sql), copy=False)

    def unguarded_sql(self, duckdb_sql: str) -> str:
        """Shorter, and so quicker to start, for formulas that stay in their functions' domains."""
        writer = _Writer(dialect="postgres", comments=False)
        writer.is_guarded = False
        return writer.generate(_read(duckdb_sql), copy=False)

    def parts(self, duckdb_sql: str) -> dict[str, str]:
        """Each CTE of a SELECT by its name, and the rest as `select`."""
        tree = _read(duckdb_sql)
        parts = {cte.alias: cte.this for cte in tree.args["with_"].pop().expressions}
        return {
            name: self._writer.generate(part, copy=False)
            for name, part in (parts | {"select": tree}).items()
        }

    def text(self, value: str) -> str:
        return _text(value)

    def name(self, name: str) -> str:
        return _name(name)

    def untranslatable(self, condition: str) -> str | None:
        """The first part of a rule's condition that PostgreSQL might not read as DuckDB does."""
        try:
            tree = sqlglot.parse_one(condition, "duckdb")
        except sqlglot.errors.SqlglotError:
            return condition
        for node in tree.walk():
            is_list_test = isinstance(node, exp.In) and not node.expressions
            if is_list_test or type(node) not in IN_RULES:
                return node.sql("duckdb")
        return None


def _read(duckdb_sql: str) -> Node:
    tree = sqlglot.parse_one(duckdb_sql, "duckdb")
    for record in [*tree.find_all(exp.Struct)]:
        _flatten(record)
    columns: dict[int, list[str]] = {}
    for scope in traverse_scope(tree):
        columns[id(scope)] = _spell_out_stars(scope, columns)
    return tree


def _flatten(record: Node) -> None:
    """PostgreSQL's records have no names for their fields, so each field becomes a column."""
    record.parent.replace(
        [
            exp.alias_(field.expression, f"{RECORD}.{field.name}", quoted=True)
            for field in record.expressions
        ]
    )


def _spell_out_stars(scope: Scope, known: dict[int, list[str]]) -> list[str]:
    """Replaces `* exclude (...)`, which PostgreSQL lacks. Returns the scope's column names."""
    query: Node = scope.expression
    if not isinstance(query, exp.Select):
        return known[id(scope.set_operation_scopes[0])] if scope.set_operation_scopes else []
    sources = {name: known.get(id(one), []) for name, (_, one) in scope.selected_sources.items()}
    names: list[str] = []
    for item in [*query.expressions]:
        if isinstance(item, exp.Star):
            left_out = {column.name for column in item.args.get("except_") or []}
            kept = [name for source in sources.values() for name in source if name not in left_out]
            if left_out:
                item.replace([exp.column(name, quoted=True) for name in kept])
            names += kept
        else:
            names += sources.get(item.table, []) if item.is_star else [item.alias_or_name]
    return names


def _text(value: str) -> str:
    escaped = value.replace("'", "''")
    return f"E'{escaped.replace('\\', '\\\\')}'" if "\\" in value else f"'{escaped}'"


def _name(name: str) -> str:
    """PostgreSQL cuts long names short, which would make some of fraudsql's own alike."""
    if len(name.encode()) > LONGEST_NAME and name.startswith(("past_", "fraudsql_")):
        name = f"{name[:20]}_{sha256(name.encode()).hexdigest()[:12]}"
    return '"' + name.replace('"', '""') + '"'


class _Writer(PostgresGenerator):
    booleans: frozenset[str] = frozenset()
    is_guarded = True

    def sql(self, expression: Node, key: str | None = None, comment: bool = True) -> str:
        if key is None and isinstance(expression, exp.Expr):
            for rewrite in (self._leaf, self._arithmetic, self._function, self._clause):
                if written := rewrite(expression):
                    return written
        return super().sql(expression, key, comment)

    def _leaf(self, node: Node) -> str | None:
        match node:
            case exp.Identifier():
                return _name(node.name)
            case exp.Literal(is_string=True):
                return _text(node.name)
            case exp.Literal() if "e" in node.name.lower():
                return f"{node.name}::float8"
            case exp.Column(table=table) if table == RECORD:
                return _name(f"{RECORD}.{node.name}")
            case exp.Column(name="fraudsql_input"):
                return ROW
            case exp.Column(table=table) if table == ROW:
                return f"({ROW}).*"
            case exp.Column() if node.name.startswith("fraudsql_feature_") and _is_tested(node):
                return f"({_name(node.name)} <> 0)"
        return None

    def _arithmetic(self, node: Node) -> str | None:
        """DuckDB divides as doubles, and gives infinity or NaN where PostgreSQL would stop."""
        if not isinstance(node, exp.Div | exp.Mod | exp.Exp | exp.Ln | exp.Log | exp.Sqrt):
            return None
        x = self._double((isinstance(node, exp.Log) and node.expression) or node.this)
        match node:
            case exp.Div() if not self.is_guarded or _is_never_zero(node.expression):
                return f"({x} / {self._double(node.expression)})"
            case exp.Div():
                y = self._double(node.expression)
                return f"case when {y} = 0 then {x} * 'infinity' else {x} / {y} end"
            case exp.Mod():
                a, b = self.sql(node.this), f"nullif({self.sql(node.expression)}, 0)"
                return (
                    f"case when pg_typeof({a}) = 'float8'::regtype"
                    f" then {x} - {b} * trunc({x} / {b})"
                    f" else (({a})::numeric % {b}::numeric)::float8 end"
                )
            case exp.Sqrt() | exp.Ln() if not self.is_guarded:
                return f"{node.key}({x})"
            case exp.Exp():
                return (
                    f"case when {x} < -708 then 0 when {x} > 709 then 'infinity' else exp({x}) end"
                )
            case exp.Sqrt():
                return f"case when {x} < 0 then 'NaN' else sqrt({x}) end"
        log = f"ln({x})" if isinstance(node, exp.Ln) else f"log({x})"
        if isinstance(node, exp.Log) and node.expression and node.this.name != "10":
            log += f" / log({self._double(node.this)})"
        return f"case sign({x}) when 0 then '-infinity' when -1 then 'NaN' else {log} end"

    def _function(self, node: Node) -> str | None:
        match node:
            case exp.TryCast() if node.to.this.name in LIMITS and not self._is_boolean(node.this):
                text = f"({self.sql(node.this)})::text"
                return (
                    f"case when {text} ~ {NUMBER} then case when abs({text}::numeric) <="
                    f" {LIMITS[node.to.this.name]} then {text}::numeric end end"
                    f"::{self.sql(node.to)}"
                )
            case exp.Cast() if node.to.is_type("double"):
                return self._double(node.this)
            case exp.Pow():
                return f"power({self._double(node.this)}, {self._double(node.expression)})"
            case exp.Trim() if not node.expression and not node.args.get("position"):
                return f"btrim({self.sql(node.this)}, {SPACES})"
            case exp.Like() | exp.ILike() if not isinstance(node.parent, exp.Escape):
                return f"{super().sql(node)} escape ''"
            case exp.RegexpExtract():
                text, group = self.sql(node.this), int(node.args["group"].name) + 1
                found = f"regexp_match({text}, {_text(f'({node.expression.name})')})"
                return f"coalesce(({found})[{group}], left({text}, 0))"
            case exp.Split():
                return f"string_to_array({self.sql(node.this)}, {self.sql(node.expression)})"
            case exp.Typeof():
                return f"replace(upper(pg_typeof({self.sql(node.this)})::text), 'TEXT', 'VARCHAR')"
            case exp.UnixToTime():
                return f"(timestamp 'epoch' + {self.sql(node.this)} * interval '1 microsecond')"
            case exp.Anonymous(name="epoch_us"):
                return f"(extract(epoch from {self.sql(node.expressions[0])}) * 1000000)"
            case exp.Anonymous(name="list_inner_product"):
                lists = f"unnest({self.expressions(node, flat=True)})"
                return f"(select sum(_a * _b) from {lists} as _pairs(_a, _b))"
            case exp.Anonymous(name="error"):
                # Plain SQL can't raise. A cast can, and concat() keeps the planner from trying it.
                return f"concat({self.sql(node.expressions[0])})::float8"
        return None

    def _clause(self, node: Node) -> str | None:
        match node:
            case exp.Select(parent=exp.CTE(alias="fraudsql_input")):
                # Only a table's own row has a type whose columns can be listed again.
                table = self.sql(node.args["from_"].this)
                return f"select *, fraudsql_table as {ROW} from {table} as fraudsql_table"
            case exp.Select(parent=exp.CTE() | exp.Subquery()) if _computes(node):
                # Without this fence, the planner would copy each expression into all its uses.
                return f"{super().sql(node)}\noffset 0"
            case exp.In() if listed := _stored_list(node):
                return f"fraudsql_is_listed({listed}, {self.sql(node.this)})"
            case exp.Window(this=exp.Min(this=exp.Case())) if _is_first_moment(node):
                return self._first_moment(node)
        return None

    def _first_moment(self, window: Node) -> str:
        """PostgreSQL takes a sliding minimum afresh for each row, so it gets a frame that grows."""
        far, near = (self.sql(window.args["spec"], side) for side in ("start", "end"))
        sign = "-" if window.args["spec"].text("end_side").lower() == "preceding" else "+"
        first = (
            f"{self.sql(window.this)} over (partition by {self.expressions(window, 'partition_by')}"
            f" order by moment desc range between unbounded preceding and {far} following)"
        )
        return f"case when {first} <= moment {sign} {near} then {first} end"

    def _double(self, node: Node) -> str:
        return f"({self.sql(node)}){'::int' * self._is_boolean(node)}::float8"

    def _is_boolean(self, node: Node) -> bool:
        node = node.unnest()
        return (
            isinstance(node, exp.Predicate | exp.Connector | exp.Not | exp.Boolean | exp.Escape)
            or (isinstance(node, exp.Cast) and node.to.is_type("boolean"))
            or (isinstance(node, exp.Column) and node.name in self.booleans)
        )


def _is_tested(node: Node) -> bool:
    """Whether a value stands where a condition should, as a flag may in DuckDB."""
    while isinstance(node.parent, exp.Paren):
        node = node.parent
    is_condition = isinstance(node.parent, exp.If) and node.arg_key == "this"
    return is_condition or isinstance(node.parent, exp.Connector | exp.Not)


def _is_never_zero(node: Node) -> bool:
    node = node.unnest()
    if isinstance(node, exp.Nullif):
        return cast(bool, node.expression.name == "0")
    return bool(node.is_number and node.to_py())


def _computes(select: Node) -> bool:
    return any(isinstance(item, exp.Alias) for item in select.expressions)


def _stored_list(test: Node) -> str | None:
    """The revision of the rule whose stored list this reads, if it reads one."""
    query = test.args.get("query")
    found = query and re.search(r"rule_values WHERE revision = (\d+)\)$", query.sql())
    return found[1] if found else None


def _is_first_moment(window: Node) -> bool:
    return cast(bool, window.this.this.args["ifs"][0].args["true"].name == "moment")
