"""How long advice takes: python benchmarks/players.py [GAME ...]

It asks at random points of simulated people's games, with no plan remembered. Times are CPU time.
`upcard autoplay --summary` measures how often the players win.
"""

import argparse
import time
from random import Random
from statistics import median, quantiles

from upcard import GAMES, Game, Observation, find_game, players
from upcard.players.people import Persona
from upcard.players.planning import fresh_plan

POSITIONS_A_GAME = 4


def advice_seconds(game: Game, count: int) -> list[float]:
    players.prepare(game)
    random, seconds = Random(1), []
    for number in range(1, count // POSITIONS_A_GAME + 1):
        start = game.deal(number)
        line = Persona("hasty", insight=0.8).play(start, number)
        for _ in range(POSITIONS_A_GAME):
            observation = Observation(start, line[: random.randrange(len(line) or 1)])
            fresh_plan.cache_clear()
            began = time.process_time()
            players.advise(observation)
            seconds.append(time.process_time() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--positions", type=int, default=60, help="in each game")
    options = parser.parse_args()
    print("| Game | Advice: median / 95% |\n|---|---|")
    for game in options.games or GAMES.values():
        times = [1000 * each for each in advice_seconds(game, options.positions)]
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"| {game.name} | {median(times):.0f} / {high:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
