"""Whether the chances hold off the coach's own path: python training/check.py GAME:COUNT ...

The coach plays on from where simulated people stood, on fresh shuffles. Each such start is
forecast first, at a review's effort and with the model as it ships.
"""

import argparse
from itertools import islice
from random import Random

import numpy as np
from starts import left_by_people

from upcard import Game, Observation, autoplay, find_game
from upcard.players.evaluator import model_for
from upcard.players.interface import LIGHT
from upcard.players.registry import player_for

BANDS = 5


def forecasts(game: Game, count: int) -> np.ndarray:
    found = []
    for start in islice(left_by_people([game], Random(), reuse=0.1), count):
        seen = Observation(start).position
        chance = model_for(seen).chance(player_for(seen).value(seen, LIGHT), LIGHT)
        found.append((chance, autoplay(start).won))
    return np.array(found)


def row(name: str, found: np.ndarray) -> str:
    chance, won = 100 * found.mean(axis=0)
    error = 100 * np.std(found[:, 1] - found[:, 0]) / len(found) ** 0.5
    return f"| {name} | {len(found):,} | {chance:.0f}% | {won:.0f}% ± {error:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", metavar="GAME:COUNT")
    print("| Positions | Count | Chance given | Won |\n|---|--:|--:|--:|")
    tables = []
    for name, count in (sample.split(":") for sample in parser.parse_args().samples):
        tables.append(forecasts(find_game(name), int(count)))
        print(row(name, tables[-1]), flush=True)
    every = np.vstack(tables)
    bands = np.minimum(every[:, 0] * BANDS, BANDS - 1).astype(int)
    for band in np.unique(bands):
        print(row(f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", every[bands == band]))


if __name__ == "__main__":
    main()
