"""The browser's own modules for syncing, under Node.js, against a real server."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from support.command import started
from support.databases import database  # noqa: F401
from support.server import connect, serve

from upcard.store.database import open_database
from upcard.store.tables import metadata

HERE = Path(__file__).parent
ENVIRONMENT = os.environ | {"UPCARD_PYTHON": sys.executable}
WALKS = int(os.environ.get("UPCARD_TEST_WALKS", "2"))
STEPS = 200


@pytest.fixture
def node():
    if not shutil.which("node") and not os.environ.get("CI"):
        pytest.skip("Node.js is not installed")
    return shutil.which("node")


class Host:
    """Does to a site what the walk asks for. A backup is every row of every table."""

    def __init__(self, address, cleanup):
        self.address, self.cleanup = address, cleanup
        self.database = cleanup.enter_context(closing(open_database(address)))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        settings = {"UPCARD_COACH_WARM_UP": "off", "UPCARD_RATE_LIMIT": "off"}
        options = ("--port", self.port, "--database", self.address)
        server = started("serve", *options, env=os.environ | settings, stderr=None)
        self.process = self.cleanup.enter_context(server)
        self.process.stdout.readline()
        with connect(self.url) as client:
            client.get("/healthz").raise_for_status()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.start()

    def backup(self):
        with self.database.reading() as connection:
            self.rows = {
                table: [row._asdict() for row in connection.execute(table.select())]
                for table in metadata.sorted_tables
            }

    def restore(self):
        with self.database.writing() as connection:
            for table in reversed(self.rows):
                connection.execute(table.delete())
            for table, rows in self.rows.items():
                if rows:
                    connection.execute(table.insert(), rows)


def test_three_devices_end_alike_and_with_every_game(node, database):  # noqa: F811
    with ExitStack() as cleanup:
        host = Host(database, cleanup)
        seeds = range(1 if database.startswith("sqlite") else 2, 2 * WALKS + 1, 2)
        arguments = (HERE / "walk.js", host.url, STEPS, *seeds)
        walk = cleanup.enter_context(started(*arguments, command=[node], env=ENVIRONMENT))
        while (line := walk.stdout.readline().strip()) in ("kill", "backup", "restore"):
            getattr(host, line)()
            print(file=walk.stdin, flush=True)
        assert walk.wait() == 0, walk.stderr.read()
    met = json.loads(line)
    assert all(
        met[each] for each in ("kill", "restore", "wipe", "stumble", "clear", "parting", "win")
    )


def test_the_cases_that_a_player_would_notice(node, tmp_path):
    with serve(tmp_path, rate_limit=False) as site:
        command = [node, "--test", "--test-reporter=spec", HERE / "cases.js"]
        environment = ENVIRONMENT | {"UPCARD_SITE": site.url}
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
