"""What the tests need from an engine: somewhere to build, and a way to read the result."""

import os
import socket
import time
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

import duckdb

import direct
import parsing
from fraudsql.project import Project

REFER_TO_FITS = (
    "{% for name in fraudsql.chosen_detectors() %}{% do fraudsql.parameter_table(name) %}"
    "{% endfor %}"
)


class Built:
    """One database or schema, with what has been built in it."""

    def __init__(self, engine, name):
        self.engine = engine
        self.folder = engine.folder / name
        self.folder.mkdir()
        self.path = self.folder / "fraudsql.duckdb"
        self.schema = name if engine.name == "spark" else "main"
        self.settings = {}
        self.said = []

    def project(self):
        return Project(self.path, self.settings, self.schema, self.engine.target, self.said.append)

    def run(self, select=None, *options, by_dbt=False, **settings):
        """Runs again, with these settings changed."""
        self.settings = {**self.settings, **settings}
        if by_dbt or options or self.engine.name == "spark":
            self.project().dbt("run", *(["--select", select] if select else []), *options)
        else:
            direct.run(self.path, parsing.parsed(), select, self.settings, self.said.append)

    def give(self, select, **frames):
        """Runs some models with `new_rows` or `feedback`, for this run only."""
        given = {name: self.add_source(rows, name + "_in") for name, rows in frames.items()}
        try:
            self.run(select, **given)
        finally:
            self.settings.update(dict.fromkeys(frames))

    def render(self, jinja):
        """The text of a template that calls the project's macros."""
        jinja = REFER_TO_FITS + jinja
        return self.project().dbt("compile", "--inline", jinja).results[0].node.compiled_code

    def add_source(self, frame, name="given"):
        """Stores a frame as input, and returns the value for the setting `source`."""
        return self.engine.add_source(self, frame, name)

    def add_table(self, frame, name):
        """Stores a frame as a table in the database, with no row numbers, and returns its name."""
        self.engine.add_table(self, frame, name)
        return f"{self.schema}.{name}"

    def query(self, sql):
        return self.engine.query(self, sql)

    def table(self, name):
        return self.query(f"select * from {name}")


class DuckDB:
    name = target = "duckdb"

    def __init__(self, folder):
        self.folder = folder

    def new_database(self, name):
        return Built(self, name)

    def as_a_server(self):
        return nullcontext([])

    def as_installed(self):
        return nullcontext()

    def add_source(self, built, frame, name):
        path = built.folder / f"{name}.parquet"
        frame.to_parquet(path, index=False)
        return str(path)

    def add_table(self, built, frame, name):
        with duckdb.connect(built.path) as connection:
            connection.from_df(frame).create(name)

    def query(self, built, sql):
        with duckdb.connect(built.path) as connection:
            return connection.execute(sql).df()


class Spark(DuckDB):
    name = target = "spark"

    def __init__(self, folder):
        from pyspark.sql import SparkSession

        super().__init__(folder)
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        # dbt joins this session. Without a Hive metastore it starts in a third of the time.
        self.session = SparkSession.builder.config(
            map={
                "spark.master": os.environ.get("FRAUDSQL_SPARK_MASTER", "local[2]"),
                "spark.driver.memory": "3g",
                "spark.sql.warehouse.dir": str(folder / "warehouse"),
                "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false",
                "spark.log.level": "ERROR",
                # On tables this small, compiling and re-planning a query cost more than running it.
                "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
                " -XX:ReservedCodeCacheSize=256m",
                "spark.sql.codegen.wholeStage": "false",
                "spark.sql.codegen.cache.maxEntries": "1000",
                "spark.sql.adaptive.enabled": "false",
                "spark.sql.shuffle.partitions": "4",
                # Each sort and each broadcast takes a whole page, by default of up to 64 MB.
                "spark.buffer.pageSize": "256k",
                "spark.sql.ui.retainedExecutions": "2000",
            }
        ).getOrCreate()

    @contextmanager
    def as_installed(self, changes=()):
        """As an exported model finds Spark: in ANSI mode, which dbt turns off, and compiling."""
        conf = self.session.conf
        settings = {"spark.sql.ansi.enabled": "true", "spark.sql.codegen.wholeStage": "true"}
        settings.update(changes)
        before = {name: conf.get(name) for name in settings}
        try:
            for name, value in settings.items():
                conf.set(name, value)
            yield self.session
        finally:
            for name, value in before.items():
                conf.set(name, value)

    @contextmanager
    def as_a_server(self):
        """Meanwhile dbt connects over thrift. Yields a list that gets each result's length."""
        from pyhive.hive import Cursor

        with socket.create_server(("127.0.0.1", 0)) as free:
            host, port = free.getsockname()
        for name, value in {
            "hive.server2.thrift.bind.host": host,
            "hive.server2.thrift.port": port,
            "hive.server2.logging.operation.enabled": False,
            "hive.exec.scratchdir": str(self.folder / "hive"),
        }.items():
            self.session.conf.set(name, value)
        java = self.session._jvm
        java.System.setProperty("derby.stream.error.file", str(self.folder / "derby.log"))
        servers = java.org.apache.spark.sql.hive.thriftserver.HiveThriftServer2
        server = servers.startWithSparkSession(self.session._jsparkSession, False)
        wait_for_port(host, port)

        sizes, fetchall = [], Cursor.fetchall

        def counted(cursor):
            rows = fetchall(cursor)
            sizes.append(len(rows))
            return rows

        with (
            patch.object(self, "target", "thrift"),
            patch.dict(os.environ, FRAUDSQL_SPARK_HOST=host, FRAUDSQL_SPARK_PORT=str(port)),
            patch.object(Cursor, "fetchall", counted),
        ):
            try:
                yield sizes
            finally:
                server.stop()

    def add_source(self, built, frame, name):
        return built.add_table(frame.assign(fraudsql_row=range(1, len(frame) + 1)), name)

    def add_table(self, built, frame, name):
        path = built.folder / f"{name}.parquet"
        frame.to_parquet(path, index=False, coerce_timestamps="us")
        self.session.sql(f"create schema if not exists {built.schema}")
        rows = self.session.read.parquet(str(path))
        rows.write.saveAsTable(f"{built.schema}.{name}", mode="overwrite")

    def query(self, built, sql):
        self.session.sql(f"create schema if not exists {built.schema}")
        self.session.sql(f"use {built.schema}")
        return self.session.sql(sql).toArrow().to_pandas()


def wait_for_port(host, port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex((host, port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError(f"Nothing listens on port {port}.")
