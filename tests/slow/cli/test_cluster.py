"""`--scheduler`, against a real Dask scheduler and two worker processes on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support.command import PATIENCE, call, run, started, wait_until

# Given no host, Dask asks the network for a route to the outside, and listens on every interface.
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, the scheduler and its workers."""
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    environment = {
        "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
        # How long the scheduler keeps dialling a dead worker for an answer that it held.
        "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "10s",
        "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "false",
    }
    settings = {
        "command": [sys.executable, "-m", "dask"],
        "env": os.environ | environment,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    card = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            started("scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card, **settings)
        )
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        worker = ("worker", address, *LOOPBACK, "--no-nanny", "--nthreads", 1)
        workers = [stack.enter_context(started(*worker, **settings)) for _ in range(2)]
        with distributed.Client(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        yield address, scheduler, workers


def test_a_cluster_gives_the_local_output_and_survives_a_killed_worker(cluster, tmp_path):
    address, scheduler, workers = cluster
    solve = ("solve", "tripeaks", "1-2000", "--json")
    expected = call(*solve, "--jobs", 1).out
    with started(*solve, "--scheduler", address) as process:
        first = process.stdout.readline()
        # The output is far more than a pipe holds, so most of the work is still to be sent.
        workers[0].kill()
        assert first + process.stdout.read() == expected
        assert process.wait(PATIENCE) == 0

    build = ("pool", "build", "tripeaks", "--deals", 40, "--dir")
    call(*build, tmp_path / "here", "--jobs", 1)
    assert call(*build, tmp_path / "there", "--scheduler", address).status == 0
    here, there = (tmp_path / folder / "tripeaks.pool" for folder in ("here", "there"))
    assert there.read_bytes() == here.read_bytes()

    # The workers run elsewhere, and cannot import the bot.
    (tmp_path / "mine.py").write_text(
        "def last(seen): return [None, *seen.position.legal_moves()][-1]"
    )
    arena = ("autoplay", "tripeaks", "1-9", "--player", "mine:last", "--json")
    local, remote = (
        run(*arena, *more, cwd=tmp_path) for more in (["-j1"], ["--scheduler", address])
    )
    assert (remote.out, len(remote.answers)) == (local.out, 9)

    with started("solve", "tripeaks", "1-100000000", "--scheduler", address) as process:
        process.stdout.readline()
        scheduler.kill()
        _, err = process.communicate(timeout=PATIENCE)
        assert (process.returncode, err) == (1, f"upcard: lost the scheduler at {address}\n")


@pytest.fixture
def deaf_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def refusal(address):
    outcome = call("solve", "tripeaks", 1, "--json", "--scheduler", address)
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err


def test_a_missing_extra_is_named(monkeypatch, deaf_port):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "upcard[cluster]" in refusal(f"tcp://127.0.0.1:{deaf_port}")


def test_a_wrong_address_is_named(monkeypatch, deaf_port):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    monkeypatch.setattr("upcard.parallel.executors.CONNECT_SECONDS", 0.3)
    assert "write tcp://HOST:PORT" in refusal(f"http://127.0.0.1:{deaf_port}")
    assert "no Dask scheduler answers" in refusal(f"127.0.0.1:{deaf_port}")
