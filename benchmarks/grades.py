"""Whether the grades separate: python benchmarks/grades.py [GAME ...]

Grades the first deals of each pool, then plays them out again with seeds that grading never uses.
"""

import argparse
import time
from statistics import fmean

from upcard.games import GAMES, Game, find_game
from upcard.pools import Grade, load_pool
from upcard.pools.grading import PLAY_OUTS, rate


def measure(game: Game, count: int) -> list[str]:
    numbers = [deal.number for deal in load_pool(game).deals[:count]]
    rate(game, 1)
    began = time.process_time()
    grades = {number: rate(game, number).grade for number in numbers}
    seconds = time.process_time() - began
    fresh = {number: rate(game, number, first_seed=PLAY_OUTS) for number in numbers}

    groups = [[fresh[each] for each in numbers if grades[each] is grade] for grade in Grade]
    columns = (
        lambda group: f"{len(group) / len(numbers):.0%}",
        lambda group: f"{fmean(rating.wins for rating in group) / PLAY_OUTS:.1%}",
        lambda group: f"{fmean(rating.progress for rating in group):.0%}",
    )
    same = fmean(fresh[number].grade is grades[number] for number in numbers)
    return [
        str(len(numbers)),
        *(" / ".join(cell(group) if group else "-" for group in groups) for cell in columns),
        f"{same:.0%}",
        f"{1000 * seconds / len(numbers):.1f} ms",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=300, help="pool deals in each game")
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
