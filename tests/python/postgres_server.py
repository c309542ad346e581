"""A PostgreSQL of our own, on a socket in a temporary folder. The benchmark uses it too."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def programs():
    """The folder that FRAUDSQL_POSTGRES_BIN names, else that of Debian's newest server."""
    if "FRAUDSQL_POSTGRES_BIN" in os.environ:
        return Path(os.environ["FRAUDSQL_POSTGRES_BIN"])
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    assert found, "Install PostgreSQL, or name its programs' folder in FRAUDSQL_POSTGRES_BIN."
    return found[-1].parent


@contextmanager
def server(**settings):
    """Yields a function that makes a new Database."""
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs() / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=admin", "--auth=trust", "--locale=C.UTF-8", "--no-sync")
        settings |= {"listen_addresses": "''", "unix_socket_directories": folder}
        options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        run("pg_ctl", "start", "--log", f"{folder}/log", "--options", options)
        try:
            with psycopg.connect(
                f"host={folder} user=admin dbname=postgres", autocommit=True
            ) as db:
                db.execute("create role team login; create role till login")
                numbers = itertools.count()

                def new_database(template="template1"):
                    name = f"payments_{next(numbers)}"
                    db.execute(f"create database {name} owner team template {template}")
                    return Database(f"host={folder} dbname={name} user=team")

                yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


class Database:
    """As its owner sees it, who is no superuser."""

    def __init__(self, address):
        self.address = address
        self.connection = self.connect()

    def connect(self, **changes):
        return psycopg.connect(self.address, autocommit=True, **changes)

    def psql(self, script, cwd=None):
        command = [programs() / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=on", self.address]
        done = subprocess.run(command, input=script, capture_output=True, text=True, cwd=cwd)
        if done.returncode:
            raise RuntimeError(done.stderr[:2000])

    def rows(self, query, *values):
        return self.connection.execute(query, values or None).fetchall()

    def score(self, payment):
        """The score, is_flagged, decision, rule and version, for a JSON text."""
        return self.rows("select * from fraudsql_score(%s)", payment)[0]
