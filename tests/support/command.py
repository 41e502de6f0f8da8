"""Run the `upcard` command, in this process or as a real one."""

import io
import json
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass

import psutil
import pytest

from upcard.cli import main

COMMAND = [sys.executable, "-m", "upcard"]
PATIENCE = 300
"""Seconds: enough for a cold compile on a busy machine. Only a failing test waits that long."""


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


def call(*arguments):
    """Run a command here, which is quick, but must not fork: give it `--jobs 1`."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main([str(argument) for argument in arguments])
    return Outcome(ending.value.code, out.getvalue(), err.getvalue())


@contextmanager
def started(*arguments, command=COMMAND, **options):
    """A process with three pipes, which is killed if it outlives the block."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*command, *map(str, arguments)], text=True, **pipes | options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def run(*arguments, stdin="", **options):
    with started(*arguments, **options) as process:
        out, err = process.communicate(stdin, timeout=PATIENCE)
    return Outcome(process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
