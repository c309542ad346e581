"""Loads the project's macros and models with Jinja alone, as dbt would."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import md5
from pathlib import Path
from typing import Any, NoReturn

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, Template

from fraudsql.paths import DIRECTORY, cache_folder

type Macro = Callable[..., Any]


class _Return(Exception):
    """How dbt's return() leaves a macro with a value."""


def _return(value: object) -> NoReturn:
    raise _Return(value)


# The part of dbt's context that portable macros and models may use.
CONTEXT: dict[str, Any] = {
    "return": _return,
    "config": lambda **_: "",
    "ref": lambda package, name: name,
    "modules": {"re": re},
    "tojson": json.dumps,
    "fromjson": json.loads,
    "local_md5": lambda text: md5(text.encode(), usedforsecurity=False).hexdigest(),
    "set": set,
    "zip": zip,
}
_CACHE = cache_folder(DIRECTORY)
_ENVIRONMENT = Environment(
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    loader=FileSystemLoader(DIRECTORY),
    bytecode_cache=FileSystemBytecodeCache(str(_CACHE)) if _CACHE else None,
)


@cache
def model_files() -> dict[str, Path]:
    return {path.stem: path for path in DIRECTORY.glob("models/**/*.sql")}


def render_model(name: str, context: Mapping[str, Any]) -> str:
    return _compiled(model_files()[name]).render(CONTEXT | dict(context))


def macros_beside(name: str, context: Mapping[str, Any]) -> dict[str, Macro]:
    """All the macros of the file that defines this one; none if no file does."""
    return macros_in(_macro_files()[name], context) if name in _macro_files() else {}


def macros_in(file: Path, context: Mapping[str, Any]) -> dict[str, Macro]:
    template = _compiled(file)
    scope = template.new_context(CONTEXT | dict(context))
    list(template.root_render_func(scope))
    return {name: _returning(macro) for name, macro in scope.vars.items()}


@cache
def pure_macro(name: str) -> Macro:
    """A macro that calls no other, and so needs no database."""
    return macros_beside(name, {})[name]


@cache
def _macro_files() -> dict[str, Path]:
    return {
        name: path
        for path in DIRECTORY.glob("macros/**/*.sql")
        if path.parent.name not in ("host", "build")
        for name in re.findall(r"{% macro (\w+)", path.read_text(encoding="utf-8"))
    }


@cache
def _compiled(path: Path) -> Template:
    return _ENVIRONMENT.get_template(path.relative_to(DIRECTORY).as_posix())


def _returning(macro: Macro) -> Macro:
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return macro(*arguments, **keywords)
        except _Return as returned:
            return returned.args[0]

    return call
