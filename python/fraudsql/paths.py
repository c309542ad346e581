"""Where the dbt project is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the dbt project. In a checkout, it is the checkout.
DIRECTORY = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]
