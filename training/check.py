"""Whether the chances hold off the coach's own path: python training/check.py JOURNAL ...

A journal is the `.pickle` that fitting leaves in --work. Each game that began where a simulated
person stood is forecast at a review's effort, by a curve fitted to the other games.
"""

import argparse
import pickle
from pathlib import Path

import numpy as np
from fitting import Played, fit_curve

from upcard.players.odds import along

FOLDS, BANDS = 5, 5


def forecasts(played: list[Played]) -> list[tuple[float, bool]]:
    found = []
    for fold in range(FOLDS):
        curve = fit_curve([game for at, game in enumerate(played) if at % FOLDS != fold], "light")
        strayed = [game for game in played[fold::FOLDS] if game.strayed]
        found += [(along(curve, game.forecasts[0].light), game.won) for game in strayed]
    return found


def row(name: str, found: np.ndarray) -> str:
    chance, won = 100 * found.mean(axis=0)
    error = 100 * np.std(found[:, 1] - found[:, 0]) / len(found) ** 0.5
    return f"| {name} | {len(found):,} | {chance:.0f}% | {won:.0f}% ± {error:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journals", nargs="+", type=Path, metavar="JOURNAL")
    journals = parser.parse_args().journals
    tables = {path.stem: np.array(forecasts(pickle.loads(path.read_bytes()))) for path in journals}
    print("| Positions | Count | Chance given | Won |\n|---|--:|--:|--:|")
    for name, found in tables.items():
        print(row(name.rpartition("-")[0], found))
    every = np.vstack(list(tables.values()))
    bands = np.minimum(every[:, 0] * BANDS, BANDS - 1).astype(int)
    for band in np.unique(bands):
        print(row(f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}", every[bands == band]))


if __name__ == "__main__":
    main()
