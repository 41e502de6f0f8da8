"""The cache of compiled kernels."""

import subprocess
import sys

KERNEL = """
from sizes import CELLS
from upcard.solvers.jit import kernel

@kernel
def cells():
    return CELLS

print(cells(), len(cells.stats.cache_hits))
"""


def test_a_kernel_is_cached_until_a_file_beside_it_changes(tmp_path):
    (tmp_path / "search.py").write_text(KERNEL)

    def run_with(cells):
        (tmp_path / "sizes.py").write_text(f"CELLS = {cells}")
        command = [sys.executable, "-B", tmp_path / "search.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    assert [run_with(4), run_with(4), run_with(3)] == [["4", "0"], ["4", "1"], ["3", "0"]]
