"""The cache of compiled kernels."""

import os
import shutil
import subprocess
import sys

import pytest

from upcard.kernels.cache import PACKAGE

KERNEL = """
from upcard.kernels.jit import kernel
from upcard.solvers import (
    sizes,
)

@kernel
def cells():
    return sizes.CELLS

print(cells(), len(cells.stats.cache_hits))
"""


@pytest.mark.parametrize("cache", ["", "elsewhere"])
def test_a_kernel_is_replaced_when_a_file_that_it_draws_on_changes(tmp_path, cache):
    solvers = tmp_path / "upcard" / "solvers"
    solvers.mkdir(parents=True)
    shutil.copytree(
        PACKAGE / "kernels", solvers.with_name("kernels"), ignore=shutil.ignore_patterns("__py*")
    )
    (solvers.parent / "__init__.py").touch()
    (solvers / "search.py").write_text(KERNEL)
    (solvers / "sizes.py").write_text("from upcard.numbers import CELLS")
    removed = solvers.parent / "gone" / "__pycache__" / "play.play_0123456789-1.py311.nbi"
    removed.parent.mkdir(parents=True)
    removed.touch()

    def run_with(cells):
        (solvers.parent / "numbers.py").write_text(f"CELLS = {cells}")
        return subprocess.check_output(
            [sys.executable, "-B", "-m", "upcard.solvers.search"],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": cache},
            text=True,
        ).split()

    assert [run_with(4), run_with(4), run_with(3)] == [["4", "0"], ["4", "1"], ["3", "0"]]
    assert sorted(entry.suffix for entry in tmp_path.rglob("*.nb?")) == [".nbc", ".nbi"]
