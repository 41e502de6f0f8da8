"""Tune the weights of TriPeaks' play-outs: python training/tripeaks.py

Prints them for `WEIGHTS` in players/tripeaks/playout.py. Takes about half a minute.
"""

import cma
import numpy as np

from upcard import find_game
from upcard.players.tripeaks import lay_out
from upcard.players.tripeaks.playout import CARDS, DRAW, RANKS, try_moves

GENERATIONS, SHUFFLES = 25, 20_000
FIRST_GUESS = np.array([0.1, 0.1, 0.5, 0.2, 2.0, 2.0, 0.2])
"""Of all but the first weight, which sets the scale."""


def win_rate(weights: np.ndarray, seed: int, games: int) -> float:
    """Of play-outs from a table on which every card, even the waste's first, is yet to be dealt."""
    tables = lay_out(find_game("tripeaks").deal(1))
    tables["weights"], tables["hidden"] = (1.0, *weights), tables["left"]
    tables["stock"] += 1
    cards, results = np.arange(CARDS) % RANKS, np.zeros((1, games))
    try_moves(tables, cards, cards.copy(), np.array([DRAW]), seed, 0.0, results)
    return float(np.mean(results == 1))


def main() -> None:
    search = cma.CMAEvolutionStrategy(np.ones(len(FIRST_GUESS)), 1.0, {"seed": 1, "verbose": -9})
    for generation in range(GENERATIONS):
        tried = search.ask()
        seed = generation * SHUFFLES
        search.tell(tried, [-win_rate(FIRST_GUESS * each, seed, SHUFFLES) for each in tried])
    for weights in (FIRST_GUESS, FIRST_GUESS * search.mean):
        print((1.0, *weights.round(2).tolist()), f"{win_rate(weights, 2 * 10**9, 200_000):.1%}")


if __name__ == "__main__":
    main()
