"""How well and how fast the players play: python benchmarks/players.py [GAME ...]

No training or fitting uses these deals.
"""

import argparse
import random
import time
from pathlib import Path
from statistics import median, quantiles

import matplotlib.pyplot as plt
import numpy as np

from upcard import players
from upcard.cli.options import game_with
from upcard.cli.summary import wilson
from upcard.players.advice import plans
from upcard.players.planning import fresh_plan
from upcard.rules import GAMES, Game, Observation, Position

FIRST_DEAL = 7_000_001
BANDS = 10
TIMED_POSITIONS = 100


def bands(chances: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """For each tenth of the scale that has plans: the mean chance, the share won, and how many."""
    band = np.minimum(chances * BANDS, BANDS - 1).astype(int)
    groups = [band == each for each in np.unique(band)]
    return np.array([(chances[each].mean(), wins[each].mean(), each.sum()) for each in groups])


def advice_seconds(played: list[tuple[Position, tuple[str, ...]]]) -> list[float]:
    """For advice at random points of the games, with no plan remembered from an earlier call."""
    chance, seconds = random.Random(1), []
    for start, line in chance.choices(played, k=TIMED_POSITIONS):
        observation = Observation(start, line[: chance.randint(0, max(len(line) - 1, 0))])
        fresh_plan.cache_clear()
        began = time.process_time()
        players.advise(observation)
        seconds.append(time.process_time() - began)
    return seconds


def measure(game: Game, deals: int) -> tuple[list[str], np.ndarray]:
    players.prepare(game)
    played, forecasts, won = [], [], 0
    began = time.process_time()
    for number in range(FIRST_DEAL, FIRST_DEAL + deals):
        start = game.deal(number)
        made = list(plans(start))
        line = tuple(move for plan in made for move in plan.line)
        result = start.replay(line).won
        won += result
        played.append((start, line))
        forecasts += [(plan.chance, result) for plan in made]
    seconds = (time.process_time() - began) / deals
    table = bands(*np.array(forecasts).T)
    gaps, (low, high) = 100 * abs(table[:, 0] - table[:, 1]), wilson(won, deals)
    times = [1000 * each for each in advice_seconds(played)]
    return [
        game.key,
        f"{deals:,}",
        f"{won / deals:.1%} ({100 * low:.1f} to {100 * high:.1f})",
        f"{seconds:.2f} s",
        f"{median(times):.0f} / {quantiles(times, n=20)[-1]:.0f} ms",
        f"{gaps.mean():.1f} / {np.average(gaps, weights=table[:, 2]):.1f}",
    ], table


def plot(tables: dict[str, np.ndarray], path: Path) -> None:
    rows = -(-len(tables) // 4)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "upcard", "font.size": 9})
    figure, axes = plt.subplots(
        rows, 4, figsize=(8, 2.1 * rows + 0.3), sharex=True, sharey=True, layout="constrained"
    )
    for panel, (key, table) in zip(axes.flat, tables.items(), strict=False):
        panel.fill_between([0, 100], [-5, 95], [5, 105], color="0.88", linewidth=0)
        panel.plot(100 * table[:, 0], 100 * table[:, 1], "o-", color="#1b6b4a", markersize=3)
        panel.set(title=key, xlim=(0, 100), ylim=(0, 100))
    for panel in axes.flat[len(tables) :]:
        panel.remove()
    figure.supxlabel("Chance given (%); the grey band is 5 points either way")
    figure.supylabel("Games won (%)")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME[:DEALS]")
    parser.add_argument("--deals", type=int, default=200, help="for a game that gives no count")
    parser.add_argument("--option", action="append", metavar="NAME=VALUE")
    parser.add_argument("--plot", type=Path, help="draw the chances against the results here")
    parser.add_argument("--keep", type=Path, help="a folder in which runs gather for one plot")
    options = parser.parse_args()

    print("| Game | Deals | Won (95% interval) | CPU a game | Advice: median / 95% ", end="")
    print("| Error of chance: by band / by plan |\n" + "|---" * 6 + "|")
    tables = {}
    for each in options.games or GAMES:
        key, _, deals = each.partition(":")
        row, tables[key] = measure(game_with(key, options.option), int(deals or options.deals))
        print(f"| {' | '.join(row)} |", flush=True)
        if options.keep:
            np.save(options.keep / f"{key}.npy", tables[key])
    if options.keep:
        kept = (options.keep / f"{name}.npy" for name in GAMES)
        tables = {path.stem: np.load(path) for path in kept if path.exists()}
    if options.plot:
        plot(tables, options.plot)


if __name__ == "__main__":
    main()
