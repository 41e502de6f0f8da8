"""Whether the grades hold: python benchmarks/grades.py [GAME ...]

Plays the first deals of each pool again, with seeds that grading never uses.
"""

import argparse
import time
from statistics import fmean

from upcard.players.grades import PLAY_OUTS, Grade, grade
from upcard.pools import load_pool, pool_facts
from upcard.rules import GAMES, Game, find_game


def measure(game: Game, count: int) -> list[str]:
    deals, facts = load_pool(game).deals[:count], pool_facts(game)
    grade(game.deal(1))
    fresh: dict[Grade, list[int]] = {each: [] for each in Grade}
    began = time.process_time()
    for deal in deals:
        fresh[deal.grade].append(grade(game.deal(deal.number), first_seed=PLAY_OUTS).wins)
    return [
        " / ".join(f"{facts.grades[each] / facts.deals:.0%}" for each in Grade),
        " / ".join(f"{fmean(wins):.0f}%" if wins else "-" for wins in fresh.values()),
        f"{1000 * (time.process_time() - began) / len(deals):.0f} ms",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=200, help="pool deals in each game")
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be at least 1")

    print(f"Three figures in a cell are for {' / '.join(Grade)}.\n")
    print("| Game | Share of the pool | Won on fresh runs | CPU a deal |\n" + "|---" * 4 + "|")
    for game in options.games or [game for game in GAMES.values() if load_pool(game).deals]:
        print(f"| {game.name} | {' | '.join(measure(game, options.deals))} |", flush=True)


if __name__ == "__main__":
    main()
