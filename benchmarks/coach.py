"""The coach's speed on positions from imperfect play: python benchmarks/coach.py [GAME ...]

Half the positions are a random way into a game of a light blind player. The others follow a
winning line for a while and then make up to six random moves. Reviews are of whole play-outs.
Every question starts with an empty memory and no pool line. Times and budgets are CPU time.
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from pathlib import Path

from upcard import coach, players
from upcard.rules import GAMES, Game, find_game
from upcard.solvers import Budget, Verdict, prepare, search

MAX_SLIPS = 6
SLOW_SECONDS = 1


def imperfect_play(game: Game, number: int) -> coach.History:
    chance, start = random.Random(number), game.deal(number)
    if number % 2:
        line = players.autoplay(start, effort=0.001).line
        return coach.History(start, line[: chance.randrange(len(line))])
    line = search(start, Budget(polish=0.02)).line
    moves = list(line[: chance.randrange(max(1, len(line)))])
    position = start.replay(moves)
    for _ in range(chance.randint(1, MAX_SLIPS)):
        if legal := position.legal_moves():
            moves.append(chance.choice(legal))
            position = position.play(moves[-1])
    return coach.History(start, moves)


def thinker(game: Game, seconds: float) -> coach.Thinker:
    return coach.Thinker(game, coach.Memory(), seconds, time.process_time)


def measure_hints(game: Game, count: int, hard: list[dict[str, object]]) -> list[str]:
    seconds, verdicts = [], Counter[Verdict]()
    for number in range(1, count + 1):
        played = imperfect_play(game, number)
        began = time.process_time()
        history = coach.History(played.start, played.moves)
        advice = coach.advise(history, thinker(game, coach.ADVICE_SECONDS))
        coach.reasons(history.end, advice.line)
        seconds.append(time.process_time() - began)
        verdicts[advice.verdict] += 1
        if advice.verdict is Verdict.UNKNOWN or seconds[-1] > SLOW_SECONDS:
            record = {"game": game.name, "number": number, "moves": " ".join(history.moves)}
            hard.append(record | {"verdict": advice.verdict, "seconds": round(seconds[-1], 2)})
    high = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    shares = (verdicts[verdict] / count for verdict in (Verdict.UNWINNABLE, Verdict.UNKNOWN))
    times = (f"{1000 * each:.0f} ms" for each in (statistics.median(seconds), high))
    return [*times, *(f"{share:.1%}" for share in shares)]


def measure_reviews(game: Game, count: int) -> list[str]:
    seconds = []
    for number in range(1, count + 1):
        start = game.deal(number)
        line = players.autoplay(start, effort=0.001).line
        began = time.process_time()
        coach.review(coach.History(start, line), thinker(game, coach.REVIEW_SECONDS))
        seconds.append(time.process_time() - began)
    if not seconds:
        return ["", ""]
    return [f"{each:.2f} s" for each in (statistics.median(seconds), max(seconds))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--positions", type=int, default=100, help="hints in each game")
    parser.add_argument("--reviews", type=int, default=5, help="reviews in each game")
    parser.add_argument("--hard", type=Path, help="write slow and undecided records to this file")
    options = parser.parse_args()
    if options.positions < 2:
        parser.error("--positions must be at least 2")

    hard: list[dict[str, object]] = []
    print("| Game | Hint, median | 95th | Lost | Can't tell | Review, median | Longest |")
    print("|---" * 7 + "|")
    for game in options.games or GAMES.values():
        prepare(game)
        cells = measure_hints(game, options.positions, hard)
        cells += measure_reviews(game, options.reviews)
        print(f"| {game.name} | {' | '.join(cells)} |", flush=True)
    if options.hard:
        options.hard.write_text("".join(json.dumps(record) + "\n" for record in hard))


if __name__ == "__main__":
    main()
