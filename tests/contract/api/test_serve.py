"""`upcard serve` as a real process: starting, stopping, being killed, and what it logs."""

import json
import os
import re
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from support.command import call, has_ended, started
from support.daily import send, timeline, winning_line
from support.server import PATIENCE, connect, wait_until

from upcard.cli import main
from upcard.contests.daily import Daily
from upcard.pools import FIRST_DAY, daily_number
from upcard.rules.catalogue import FOLDER_VARIABLE
from upcard.store import Store
from upcard.store.export import export
from upcard.web.settings import PREFIX, Settings

NUMBER = daily_number("tripeaks", FIRST_DAY)


@contextmanager
def serving(*arguments, **settings):
    settings = {"port": "0", "coach_warm_up": "off"} | settings
    environment = os.environ | {PREFIX + name.upper(): value for name, value in settings.items()}
    with started(*arguments, env=environment) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with connect(url) as client:
                yield process, client
        finally:
            process.terminate()
            process.wait(PATIENCE)


def test_with_no_set_up_the_site_serves_and_logs_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    with serving(access_log="on") as (process, client):
        code = client.post("/api/me/recovery-code").json()["code"]
        secrets = [code, client.cookies["upcard_player"]]
        assert client.post("/api/me/recover", json={"code": code}).status_code == 200
        secrets.append(client.cookies["upcard_player"])
        link = client.post("/api/devices/links").json()
        secrets.append(link["code"])
        assert client.get(link["link"]).status_code == 200
        process.send_signal(signal.SIGINT)
        log = "".join(process.communicate(timeout=PATIENCE))
    assert process.returncode == 0
    assert "POST /api/me/recover" in log
    assert not any(secret in log for secret in [*secrets, "Traceback"])
    assert len(list(tmp_path.rglob("upcard.db"))) == 1


@pytest.mark.parametrize(
    ("terminal", "option", "opens"),
    [(True, [], True), (False, [], False), (True, ["--no-open"], False), (False, ["--open"], True)],
)
def test_a_browser_opens_only_from_a_terminal(monkeypatch, terminal, option, opens):
    asked = []
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr("sys.stdout.isatty", lambda: terminal)
    monkeypatch.setattr(
        "upcard.web.server.run", lambda *_, open_browser: asked.append(open_browser)
    )
    with pytest.raises(SystemExit):
        main(["serve", *option])
    assert asked == [opens]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_shutdown_closes_the_port_and_finishes_the_request_in_hand(tmp_path, workers):
    with serving(database=f"sqlite:///{tmp_path}/upcard.db", workers=workers) as (process, client):
        address, body = (client.base_url.host, client.base_url.port), b'{"name": "Ada"}'

        def refuses_newcomers():
            with socket.socket() as newcomer:
                return newcomer.connect_ex(address) != 0

        with socket.create_connection(address, PATIENCE) as slow, slow.makefile("rb") as answer:
            slow.sendall(
                b"PUT /api/me HTTP/1.1\r\nHost: here\r\nContent-Type: application/json\r\n"
                b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
            )
            assert b"100 Continue" in answer.readline()
            process.terminate()
            wait_until(refuses_newcomers, "the shutdown to begin")
            slow.sendall(body)
            assert answer.read().endswith(b'{"name":"Ada"}')


def test_workers_end_when_their_supervisor_is_killed(tmp_path):
    with serving(database=f"sqlite:///{tmp_path}/upcard.db", workers="2") as (process, client):
        assert client.get("/healthz").status_code == 200
        family = psutil.Process(process.pid).children(recursive=True)
        assert len(family) >= 2
        process.kill()
        try:
            wait_until(lambda: all(map(has_ended, family)), "the workers to end")
        finally:
            for survivor in (member for member in family if not has_ended(member)):
                survivor.kill()


def test_every_acknowledged_result_survives_sigkill(database):
    events, began = timeline(winning_line("tripeaks", NUMBER), 60_000), time.time() - 60
    with closing(Store(database)) as store:
        player, token = store.players.create(began)
        attempts = [
            store.attempts.start(player.id, Daily.of("tripeaks", FIRST_DAY), began)[0].id
            for _ in range(40)
        ]
    acknowledged = []
    with serving("serve", database=database) as (process, client):
        client.cookies["upcard_player"] = token

        def send_until_killed(attempt):
            with suppress(httpx.TransportError):
                assert send(client, {"id": attempt}, events).status_code == 200
                acknowledged.append(attempt)
                if len(acknowledged) >= 10:
                    process.kill()

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(send_until_killed, attempts))
    with closing(Store(database)) as store:
        kept = json.loads(b"".join(export(store.database, player.id, time.time())))
    won = [result["attempt_id"] for result in kept["results"]]
    assert 10 <= len(acknowledged) < len(attempts)
    assert set(acknowledged) <= set(won)
    assert sorted(won + [attempt["id"] for attempt in kept["open_attempts"]]) == sorted(attempts)


def test_several_workers_share_the_settings_and_one_sqlite_file(tmp_path):
    database = f"sqlite:///{tmp_path}/upcard.db"
    with serving("serve", "--workers", 2, "--database", database) as (_, client):

        def join(number):
            with connect(client.base_url) as newcomer:
                return newcomer.put("/api/me", json={"name": f"Player {number}"}).status_code

        with ThreadPoolExecutor(4) as threads:
            assert set(threads.map(join, range(20))) == {200}
    with closing(Store(database)) as store:
        assert len(store.players.named("Player", 100)) == 20


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """What `upcard serve` says when it will not start. Its logging stays out of this process."""
    monkeypatch.setattr("logging.config.dictConfig", lambda config: None)
    monkeypatch.setenv("UPCARD_DATABASE", f"sqlite:///{tmp_path}/upcard.db")
    monkeypatch.setenv("UPCARD_PORT", "0")
    return lambda *arguments: call("serve", *arguments)


def test_a_busy_port_gets_a_plain_message(refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        outcome = refusal("--port", port)
    assert outcome.status == 1
    assert outcome.err == f"upcard: port {port} is already in use: choose another with --port\n"


def test_a_newer_database_is_refused_untouched(refusal, tmp_path):
    path = tmp_path / "upcard.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    outcome = refusal()
    assert (outcome.status, "newer release" in outcome.err) == (1, True)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("text", ["\n", "Dear reader", "Dear reader, " * 1000], ids=len)
def test_a_file_that_is_no_database_is_refused_untouched(refusal, tmp_path, text):
    path = tmp_path / "upcard.db"
    path.write_text(text)
    outcome = refusal()
    assert (outcome.status, f"{path} is not a SQLite database" in outcome.err) == (1, True)
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])


def test_a_folder_is_refused_as_a_database(refusal, tmp_path):
    outcome = refusal("--database", f"sqlite:///{tmp_path}")
    assert (outcome.status, f"{tmp_path} is a folder" in outcome.err) == (1, True)


def test_a_database_that_is_out_of_reach_does_not_stop_the_start(tmp_path):
    (tmp_path / "unmounted").touch()
    with serving(database=f"sqlite:///{tmp_path}/unmounted/upcard.db") as (_, client):
        assert client.get("/healthz").json() == {"status": "ok", "database": "down"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("WORKERS", "0"),
        ("DATABASE", "upcard.db"),
        ("TRUSTED_PROXIES", "*"),
        ("PUBLIC_URL", "cards.example"),
        ("PUBLIC_URL", "https://example.org/../cards"),
        ("PUBLIC_URL", "https://example.org/cards?x"),
        ("RATE_LIMIT_STORAGE", "filing-cabinet"),
    ],
)
def test_a_bad_setting_is_named(refusal, monkeypatch, name, value):
    monkeypatch.setenv(PREFIX + name, value)
    outcome = refusal()
    assert (outcome.status, name in outcome.err.upper()) == (2, True)


def test_every_setting_is_documented_and_no_other():
    manual = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text()
    documented = re.findall(rf"^\| `{PREFIX}(\w+)`", manual, re.MULTILINE)
    settings = [*map(str.upper, Settings.model_fields), FOLDER_VARIABLE.removeprefix(PREFIX)]
    assert sorted(documented) == sorted(settings)
