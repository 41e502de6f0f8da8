"""Kernels compile in a child process that ends with its parent."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from support.server import wait_until

from upcard import solvers
from upcard.coach import warming
from upcard.rules import GAMES

FAMILIES = {game.family for game in GAMES.values()}


@pytest.fixture
def held_up(tmp_path, monkeypatch):
    """Children wait, as they do while another worker's child compiles."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with FileLock(tmp_path / "compiling.lock") as lock:
        yield lock


def test_the_families_become_ready_with_tripeaks_and_spider_first(monkeypatch, caplog):
    # Compiling here first leaves the child only the loading, which it does within any patience.
    for game in GAMES.values():
        solvers.prepare(game)
    loaded = set()
    monkeypatch.setattr(solvers, "prepare", lambda game: loaded.add(game.family))
    caplog.set_level("INFO", "upcard")
    with warming.warming() as waiting:
        assert waiting == FAMILIES
        wait_until(lambda: len(waiting) <= 3, "two families")
        assert not waiting & {"tripeaks", "spider"}
        wait_until(lambda: not waiting, "every family")
    assert loaded == FAMILIES
    assert not caplog.text


def test_the_log_says_when_compiling_starts_and_ends(tmp_path, monkeypatch, caplog):
    # The child compiles one tiny kernel for each family, in place of minutes of work.
    (tmp_path / "sitecustomize.py").write_text(
        "import numba, upcard.solvers\n"
        "upcard.solvers.prepare = lambda game: numba.njit(lambda: 0)()\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(solvers, "prepare", lambda game: None)
    caplog.set_level("INFO", "upcard")
    with warming.warming():
        wait_until(lambda: "are compiled" in caplog.text, "the end of compiling")
    start, _ = caplog.messages
    assert "a minute or two, once" in start


def test_leaving_ends_a_child_that_is_still_at_work(held_up, caplog):
    with warming.warming() as waiting:
        assert waiting == FAMILIES
    assert not caplog.text


def test_the_child_ends_when_its_parent_is_killed(held_up):
    code = "from upcard.coach.warming import *\nwith warming(): print(flush=True); input()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        parent.stdout.readline()
        parent.kill()
        # The child shares this pipe, which closes only once both are gone.
        assert parent.communicate(timeout=60)[1] == b""


def test_a_child_that_fails_leaves_the_compiling_to_the_server(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (tmp_path / "compiling.lock").mkdir()
    with warming.warming() as waiting:
        wait_until(lambda: not waiting, "the child to fail")
    assert "Not compiled ahead" in caplog.text


def test_with_nowhere_to_write_the_kernels_go_to_a_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(solvers, "__file__", str(tmp_path / "file" / "__init__.py"))
    monkeypatch.setattr(warming, "user_cache_path", lambda name: tmp_path / "file" / name)
    with warming.warming(wanted=False):
        folder = Path(os.environ["NUMBA_CACHE_DIR"])
        assert folder.is_dir()
    assert not folder.exists()
    assert "NUMBA_CACHE_DIR" not in os.environ
