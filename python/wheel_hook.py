"""Puts the dbt project inside the wheel. An editable install uses the checkout's own."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DBT_PROJECT = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests/dbt")


class DbtProjectHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"].update(
                {name: f"fraudsql/dbt_project/{name}" for name in DBT_PROJECT}
            )
