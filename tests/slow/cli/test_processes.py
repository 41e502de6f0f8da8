"""What shows only in a real process: imports, pipes, workers and signals."""

import json
import os
import signal
import sys

import psutil
import pytest
from support.command import PATIENCE, call, has_ended, run, started, wait_until

ENDLESS = ("solve", "tripeaks", "1-100000000", "--json", "--jobs", 2)
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.mark.parametrize(
    "arguments", [("-c", "import upcard"), ("-m", "upcard", "--help")], ids=["import", "help"]
)
def test_nothing_heavy_is_loaded_before_it_is_needed(arguments):
    outcome = run("-X", "importtime", *arguments, command=[sys.executable])
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in outcome.err.splitlines()}
    assert outcome.status == 0
    assert "upcard" in loaded
    heavy = {"numba", "numpy", "fastapi", "starlette", "uvicorn", "jinja2", "sqlalchemy", "dask"}
    assert not loaded & heavy


def test_two_workers_print_what_one_does(tmp_path):
    file = tmp_path / "deals.txt"
    file.write_text("\n".join([*map(str, range(1, 400)), "not a deal", "400"]))
    arguments = ("solve", "tripeaks", "--json", "--file")
    alone = call(*arguments, file, "--jobs", 1)
    assert len(alone.answers) == 401
    assert run(*arguments, "-", "--jobs", 2, stdin=file.read_text()) == alone


@pytest.mark.parametrize("command", [("solve", "--jobs", 2), ("replay",)])
def test_answers_do_not_wait_for_the_end_of_a_pipe(command):
    with started(*command, "tripeaks", "--file", "-", "--json") as process:
        for numbers in ([1], [2, 3, 4], [5]):
            process.stdin.write("".join(f"{number}\n" for number in numbers))
            process.stdin.flush()
            assert [json.loads(process.stdout.readline())["number"] for _ in numbers] == numbers
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == 0


def test_a_closed_pipe_ends_the_command_quietly():
    with started(*ENDLESS) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""


@posix
def test_ctrl_c_ends_the_command_and_its_workers():
    with started(*ENDLESS, start_new_session=True) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == "Stopped.\n"
        assert process.returncode == 130
    wait_until(lambda: all(map(has_ended, workers)))


def test_a_dead_worker_is_reported():
    with started(*ENDLESS) as process:
        process.stdout.readline()
        for worker in psutil.Process(process.pid).children():
            worker.kill()
        assert "upcard: a worker process died" in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 1
