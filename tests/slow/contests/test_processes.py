"""The load benchmarks at a small size, for what they check of real processes."""

import re
import sys
from pathlib import Path

import psutil
from support.command import PATIENCE, has_ended, run, started, wait_until

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


def test_no_acknowledged_move_is_lost_when_the_server_is_killed():
    size = ["--games", 12, "--pause", 0.1, "--seconds", 1, "--servers", 1]
    outcome = run("sqlite", *size, command=[sys.executable, BENCHMARKS / "sealed.py"])
    assert outcome.status == 0, outcome.err
    assert re.search(r"killed: [1-9]\d* moves were sent again", outcome.out)
    assert outcome.out.endswith(": 0 lost\n")


def test_sigterm_to_a_benchmark_leaves_no_process():
    with started("sqlite", command=[sys.executable, BENCHMARKS / "sealed.py"]) as benchmark:
        own = psutil.Process(benchmark.pid)
        wait_until(lambda: len(own.children()) == 2)
        servers = own.children(recursive=True)
        benchmark.terminate()
        assert benchmark.wait(PATIENCE) == 143
    assert all(map(has_ended, servers))
