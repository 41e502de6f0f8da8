import json
import subprocess
import sys
from itertools import pairwise

import pytest

from upcard import GAMES, find_game
from upcard.players import calibration
from upcard.players.calibration import CURVES, KNOTS, calibrated, to_chance


def test_a_curve_passes_through_its_knots_and_keeps_certainty(monkeypatch):
    curve = [-7, -3, -1, 0, 2]
    monkeypatch.setattr(calibration, "_curves", lambda: {"tripeaks": curve})
    game = find_game("tripeaks", {"wrap": False})
    for knot, value in (*zip(KNOTS, curve, strict=True), (1, -0.5), (8, 3)):
        assert calibrated(game, to_chance(knot)) == pytest.approx(to_chance(value))
    assert (calibrated(game, 0), calibrated(game, 1)) == (0, 1)
    assert calibrated(find_game("pyramid"), 0.3) == 0.3


def test_every_shipped_curve_rises_so_the_order_of_moves_is_kept():
    for key, curve in json.loads(CURVES.read_bytes()).items():
        assert key.partition("?")[0] in GAMES
        assert len(curve) == len(KNOTS)
        assert all(low < high for low, high in pairwise(curve))


def test_the_weights_are_small_and_the_package_loads_without_numba():
    assert sum(path.stat().st_size for path in CURVES.parent.iterdir()) < 2_000_000
    code = "import sys, upcard.players; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
