"""Runs this folder's tests of the browser's pure modules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda p: p.name
)
def test_under_node(path):
    node = shutil.which("node")
    if not node and not os.environ.get("CI"):
        pytest.skip("Node.js is not installed")
    environment = os.environ | {"UPCARD_PYTHON": sys.executable}
    command = [node, "--test", "--test-reporter=dot", path]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
