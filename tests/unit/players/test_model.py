"""A model's file, its curves, and the intervals that compare players."""

import subprocess
import sys
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from upcard import GAMES, find_game
from upcard.players import model
from upcard.players.interface import Estimate
from upcard.players.intervals import paired_interval
from upcard.players.model import FOLDER, Fit, Model, load_model, read_model, write_model
from upcard.players.odds import KNOTS, along, to_chance


def test_a_curve_passes_through_its_knots_and_keeps_certainty():
    curve = [-7, -3, -1, 0, 2]
    for knot, value in (*zip(KNOTS, curve, strict=True), (1, -0.5), (8, 3)):
        assert along(curve, to_chance(knot)) == pytest.approx(to_chance(value))
    assert (along(curve, 0), along(curve, 1)) == (0, 1)


def test_a_model_comes_back_from_its_file_and_corrects_each_effort_by_its_own_curve(tmp_path):
    fit = Fit(9, full=[-5, -1, 1, 3, 7], light=[-7, -3, -1, 1, 5], error=0.4, probes=[0.5])
    write_model(tmp_path / "game.npz", Model(np.array([[0.5, -2]], np.float32), 3, fit))
    read = read_model(tmp_path / "game.npz")
    assert (read.weights.tolist(), read.version, read.fit) == ([[0.5, -2]], 3, fit)
    assert (read.chance(0.5, 1), read.chance(0.5, 0.1)) == (to_chance(1), to_chance(-1))
    assert read.estimate(Estimate(0.5)).error == pytest.approx(0.08, abs=0.005)
    assert read.estimate(Estimate(1.0)) == (1, 0)


def test_a_game_never_gets_the_curve_of_another_player_or_game(tmp_path, monkeypatch):
    game = find_game("klondike-3", {"redeals": 2})
    assert load_model("generic", game).fit != load_model("klondike", game).fit
    monkeypatch.setattr(model, "FOLDER", tmp_path)
    write_model(model.model_path("spider", GAMES["spider-1"]), Model(np.ones(2), 1, Fit(5)))
    borrowed = load_model("spider", GAMES["spider-2"])
    load_model.cache_clear()
    assert (borrowed.weights.tolist(), borrowed.fit) == ([1, 1], Fit())


def test_the_shipped_curves_rise_and_the_models_are_small():
    paths = list(FOLDER.glob("*/*.npz"))
    assert 0 < sum(path.stat().st_size for path in paths) < 5_000_000
    for path in paths:
        fit = read_model(path).fit
        assert path.stem in GAMES
        assert all(low < high for curve in (fit.full, fit.light) for low, high in pairwise(curve))


def test_the_players_load_without_numba():
    code = "import sys, upcard.players; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("first", "second"), [(0.12, 0.07), (0.02, 0.02), (0.5, 0.01)])
def test_a_paired_interval_covers_the_true_difference_95_times_in_100(first, second):
    random, covered = Random(1), 0
    for _ in range(1000):
        deals = random.choices("ab-", (first, second, 1 - first - second), k=200)
        low, high = paired_interval(deals.count("a"), deals.count("b"), len(deals))
        covered += low <= first - second <= high
    assert 930 < covered < 990
