"""The models up to `features` and the gate's checks, run without dbt, to save time."""

import duckdb
import pandas as pd

from fraudsql.commands.inspect import MODELS, create_model
from fraudsql.macros import Macros


class Staged:
    def __init__(self, frame, *more_models, labels=None, verdicts=None, **settings):
        self.connection, self.said = duckdb.connect(), []
        self.connection.execute("set threads = 1")
        self.connection.from_df(frame).create("given")
        if labels is not None:
            self.connection.from_df(labels).create("reports")
            settings["labels"] = "reports"
        self.macros = Macros(self.connection, {"source": "given", **settings}, self.said.append)
        self.macros.create_store()
        if verdicts is not None:
            self.connection.from_df(verdicts).create("judged")
            self.macros.run(f"insert into {self.macros.stored('feedback')} by name from judged")
        for model in [*MODELS, *more_models]:
            self.run(model)
            if model == "transactions":
                self._pass_the_gate()
        self.rows = self.table("transactions").set_index("transaction_id").sort_index()
        self.dataset = self.table("dataset").iloc[0]

    def run(self, model):
        create_model(self.macros, model)

    def table(self, name) -> pd.DataFrame:
        return self.connection.table(name).df()

    def _pass_the_gate(self):
        self.macros.check_split("transactions")
        self.macros.say_how_rows_are_split("transactions")
