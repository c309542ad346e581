"""The command line, run in this process."""

import shutil
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

import duckdb
import pandas as pd

from fraudsql.cli import main


class Team:
    """A folder with a database and files."""

    def __init__(self, folder):
        self.folder, self.database = folder, folder / "fraudsql.duckdb"

    def copy(self, folder):
        return Team(shutil.copytree(self.folder, folder / "copy"))

    def file(self, frame, name):
        frame.to_csv(self.folder / name, index=False)
        return self.folder / name

    def run(self, *arguments, status=0):
        with redirect_stdout(StringIO()) as printed, redirect_stderr(printed):
            found = main([*map(str, arguments), "--db", str(self.database)])
        assert found == status, printed.getvalue()
        return printed.getvalue()

    def query(self, sql):
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.execute(sql).df()

    def scores(self, *flags):
        out = self.folder / "scores.parquet"
        self.run("score", self.folder / "new.csv", "--out", out, "--no-log", *flags)
        return pd.read_parquet(out)

    def shown(self):
        """What a user sees of the study and the queue."""
        return self.query("from transactions order by 1").to_csv(), self.run(
            "queue", "--day", "all"
        )
