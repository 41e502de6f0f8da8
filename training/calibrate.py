"""Fit a game's curve from its player's estimates to its results: python training/calibrate.py GAME

Run it after any change to a player. It serves every player, and updates weights/calibration.json.
"""

import argparse
import json

import numpy as np

from upcard.cli.options import game_with
from upcard.players.calibration import CURVES, KNOTS, to_log_odds
from upcard.players.registry import player_for
from upcard.rules import Game, Observation

FIRST_DEAL = 8_000_001
STIFFNESS = 12.0
"""How strongly a curve is held straight, against the evidence of one game."""
FLATTEST = 0.05


def forecasts(game: Game, deals: int, effort: float) -> np.ndarray:
    """For each plan that is not a certainty: its log-odds, and whether its game was won."""
    rows = []
    for number in range(FIRST_DEAL, FIRST_DEAL + deals):
        position, chances = game.deal(number), []
        while not position.won:
            observation = Observation(position)
            line, chance = player_for(observation.position).plan(observation, effort)
            if not line:
                break
            position = position.replay(line)
            chances += [chance] * (0 < chance < 1 and not position.won)
        rows += [(to_log_odds(chance), position.won) for chance in chances]
    return np.array(rows).reshape(-1, 2)


def fit(log_odds: np.ndarray, won: np.ndarray, games: int) -> np.ndarray:
    """Logistic regression by Newton's method. The plans of one game count as one observation."""
    knots = np.array(KNOTS)
    high = np.clip(np.searchsorted(knots, log_odds), 1, len(knots) - 1)
    share = (log_odds - knots[high - 1]) / (knots[high] - knots[high - 1])
    basis = np.zeros((len(log_odds), len(knots)))
    basis[np.arange(len(high)), high - 1], basis[np.arange(len(high)), high] = 1 - share, share
    bends = np.diff(np.diff(np.eye(len(knots)), axis=0) / np.diff(knots)[:, None], axis=0)
    penalty = STIFFNESS * bends.T @ bends + 0.01 * np.eye(len(knots))
    weight, curve = games / len(won), np.zeros(len(knots))
    for _ in range(50):
        chance = (1 + np.tanh(basis @ curve / 2)) / 2
        slope = weight * basis.T @ (chance - won) + penalty @ (curve - knots)
        curvature = weight * (basis.T * chance * (1 - chance)) @ basis + penalty
        curve -= np.linalg.solve(curvature, slope)
    rises = np.maximum(np.diff(curve), FLATTEST * np.diff(knots))
    return curve[0] + np.append(0, rises.cumsum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", metavar="GAME")
    parser.add_argument("--option", action="append", metavar="NAME=VALUE")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--effort", type=float, default=1.0, help="less is quicker, and rougher")
    options = parser.parse_args()
    for game in (game_with(name, options.option) for name in options.games):
        log_odds, won = forecasts(game, options.deals, options.effort).T
        if len(won):
            curve = fit(log_odds, won, options.deals).round(2).tolist()
            curves = json.loads(CURVES.read_bytes()) | {game.key: curve}
            rows = (f"  {json.dumps(key)}: {curves[key]}" for key in sorted(curves))
            CURVES.write_text("{\n" + ",\n".join(rows) + "\n}\n")
            print(game.key, curve, flush=True)


if __name__ == "__main__":
    main()
