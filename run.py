#!/usr/bin/env python3
"""Run Upcard from a checkout, with nothing installed but Python.

    python3 run.py              serve the site
    python3 run.py test [...]   run the tests; the rest goes to pytest
    python3 run.py ...          any other `upcard` command

It keeps the locked dependencies in .venv, and the uv that installs them in .tools unless one is
on PATH. It stays within what an old system Python can run, since uv then finds a newer one.
"""

from __future__ import annotations

import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
ENVIRONMENT = ROOT / ".venv"
TOOLS = ROOT / ".tools"


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0


def find_uv() -> str | None:
    return shutil.which("uv") or shutil.which("uv", path=str(TOOLS / PROGRAMS))


def install_uv() -> str:
    print("Installing uv into .tools ...", file=sys.stderr)
    pip = ("-m", "pip", "install", "--quiet")
    if succeeds(sys.executable, "-m", "venv", TOOLS):
        succeeds(TOOLS / PROGRAMS / "python", *pip, "uv")
    else:
        # Debian ships `venv` apart from Python, and pip may be there without it.
        succeeds(sys.executable, *pip, "--upgrade", "--target", TOOLS, "uv")
    return find_uv() or sys.exit(
        "Could not install uv. This needs a network, and a Python with venv or pip "
        "(on Debian and Ubuntu: apt install python3-venv)."
    )


def pythons(system: str, machine: str) -> str:
    """The versions of Python for which the locked Numba has a wheel."""
    if (system, machine) == ("darwin", "x86_64"):
        return ">=3.11,<3.14"
    return ">=3.12,<3.15" if (system, machine) == ("win32", "ARM64") else ">=3.11,<3.16"


def install_dependencies(*options: str) -> None:
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(ENVIRONMENT)
    os.environ.pop("VIRTUAL_ENV", None)
    if not ENVIRONMENT.exists():
        print("Installing the dependencies into .venv ...", file=sys.stderr)
    sync = ("sync", "--project", str(ROOT), "--frozen", "--inexact", "--quiet", *options)
    python = ("--python", pythons(sys.platform, platform.machine()))
    if not succeeds(find_uv() or install_uv(), *sync, *python):
        sys.exit("Could not install the dependencies: see the message above.")


def become(module: str, *arguments: str) -> None:
    """Hand this process over, so that signals and the exit status are the module's own."""
    command = [str(ENVIRONMENT / PROGRAMS / "python"), "-m", module, *arguments]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(command[0], command)


def wait_for(command: list[str]) -> int:
    """Ctrl-C reaches the child too, which must have the time to shut down by itself."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    if arguments[:1] != ["test"]:
        install_dependencies("--no-dev", "--extra", "postgres")
        become("upcard", *arguments)
    install_dependencies("--all-extras")
    if not (shutil.which("chromium") or shutil.which("chromium-headless-shell")):
        # Where this fails, the browser tests say that they lack Chromium.
        succeeds(ENVIRONMENT / PROGRAMS / "python", "-m", "playwright", "install", "chromium")
    os.chdir(ROOT)
    become("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
