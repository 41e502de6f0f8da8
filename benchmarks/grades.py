"""Whether the grades separate: python benchmarks/grades.py [GAME ...]

Grades the first deals of each pool, then plays them out again with seeds that grading never uses.
"""

import argparse
import time
from statistics import fmean

from upcard.pools import Grade, load_pool
from upcard.pools.grading import PLAY_OUTS, Rating, rate
from upcard.rules import GAMES, Game, find_game


def summary(ratings: list[Rating], total: int) -> tuple[str, str, str]:
    """One grade's share of the deals, its wins and its progress."""
    if not ratings:
        return "0%", "-", "-"
    wins = fmean(rating.wins for rating in ratings) / PLAY_OUTS
    progress = fmean(rating.progress for rating in ratings)
    return f"{len(ratings) / total:.0%}", f"{wins:.1%}", f"{progress:.0%}"


def measure(game: Game, count: int) -> list[str]:
    numbers = [deal.number for deal in load_pool(game).deals[:count]]
    rate(game, 1)
    began = time.process_time()
    grades = {number: rate(game, number).grade for number in numbers}
    seconds = time.process_time() - began
    fresh = {number: rate(game, number, first_seed=PLAY_OUTS) for number in numbers}

    groups = [[fresh[each] for each in numbers if grades[each] is grade] for grade in Grade]
    by_grade = zip(*(summary(group, len(numbers)) for group in groups), strict=True)
    same = fmean(fresh[number].grade is grades[number] for number in numbers)
    return [
        str(len(numbers)),
        *map(" / ".join, by_grade),
        f"{same:.0%}",
        f"{1000 * seconds / len(numbers):.1f} ms",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=150, help="pool deals in each game")
    options = parser.parse_args()
    if options.deals < 1:
        parser.error("--deals must be at least 1")

    print(f"Three figures in a cell are for {' / '.join(Grade)}.\n")
    print("| Game | Deals | Share | Fresh wins | Fresh progress | Same grade | CPU a deal |")
    print("|---" * 7 + "|")
    for game in options.games or GAMES.values():
        print(f"| {game.name} | {' | '.join(measure(game, options.deals))} |", flush=True)


if __name__ == "__main__":
    main()
