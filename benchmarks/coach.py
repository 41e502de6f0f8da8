"""The coach's fairness and speed: python benchmarks/coach.py {review,rival,peek} [GAME ...]

`review` reviews simulated people's games, and checks the marks by play-outs that did not make them.
`rival` reviews a player that searches twice as far as the coach, and so plans otherwise but no
worse. `peek` asks the solver about positions from imperfect play. Every question starts with empty
caches and no pool line. Times and budgets are CPU time.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence

from upcard import players
from upcard.coach import peek
from upcard.coach.history import History
from upcard.coach.review import Mistake, Review, review
from upcard.coach.review.valuing import best_line, value_of_move
from upcard.players.evaluator import weigh
from upcard.players.people import STYLES, Persona
from upcard.players.planning import fresh_plan
from upcard.players.reasons import narrate
from upcard.rules import GAMES, Game, Observation, Position, find_game
from upcard.rules.notation import Line
from upcard.solvers import Budget, Verdict, prepare, search

FIRST_NUMBER = 3_000_001
PLANTED_COST = 0.20
PLACES_TRIED = 150
LIGHT_EFFORT = 1 / 16
INSIGHTS = (0, 0.5, 0.7)
PLAY_OUTS = 8
CARELESSNESS = 0.15
LONGEST_GAME = 400
MAX_SLIPS = 6


def planted(start: Position, line: Line, seed: int) -> tuple[Line, int] | None:
    """A game that leaves `line` by a blunder and is played on, and that move's place from 1.

    The move is a random one of those that cost `PLANTED_COST`, by the player at full strength.
    """
    chance = random.Random(seed)
    for index in chance.sample(range(len(line)), min(len(line), PLACES_TRIED)):
        seen = Observation(start, line[:index]).position
        moves = seen.legal_moves()
        moves = chance.sample(moves, min(len(moves), 8))
        quick = weigh(seen, list(dict.fromkeys([line[index], *moves])), LIGHT_EFFORT)
        least = quick[line[index]].chance - PLANTED_COST
        move = next((move for move in moves if quick[move].chance < least), None)
        if move is None:
            continue
        after = value_of_move(seen, move, 1.0)
        if best_line(seen, 1.0).chance - after.chance >= PLANTED_COST and after.error < 0.25:
            played = (*line[:index], move)
            return played + players.autoplay(start.replay(played), LIGHT_EFFORT).line, index + 1
    return None


def careless(start: Position, seed: int) -> Line:
    """A light player's game in which some plans give way to a random move."""
    chance, position, line = random.Random(seed), start, ()
    while len(line) < LONGEST_GAME and (legal := position.legal_moves()):
        plan = fresh_plan(Observation(position).position, LIGHT_EFFORT / 16).line
        if not plan:
            break
        moves = (chance.choice(legal),) if chance.random() < CARELESSNESS else plan[:5]
        position, line = position.replay(moves), line + moves
    return line


def timed_review(start: Position, line: Line, seconds: list[float]) -> Review:
    fresh_plan.cache_clear()
    began = time.process_time()
    found = review(Observation(start, line), over=True)
    seconds.append(time.process_time() - began)
    return found


def measure_reviews(game: Game, count: int) -> list[str]:
    seconds: list[float] = []
    chance, lucks, praised, marks = random.Random(1), [], [], []
    for number in range(FIRST_NUMBER, FIRST_NUMBER + count):
        start = game.deal(number)
        line = Persona(chance.choice(list(STYLES)), chance.choice(INSIGHTS)).play(start, number)
        found = timed_review(start, line, seconds)
        lucks.append(found.luck)
        marks += [(Observation(start, line[: each.at - 1]), each) for each in found.mistakes]
        if not start.replay(line).won:
            praised.append(found.summary.code in ("unlucky", "last_deal"))
    checked = chance.sample(marks, min(len(marks), count))
    claimed = statistics.fmean([100 * each.cost for _, each in checked] or [0])
    return [
        f"{count - len(praised)} of {count}",
        mean_and_error(lucks),
        share(praised),
        f"{claimed:.0f} / {mean_and_error([gain(*each, chance) for each in checked])}",
        *(f"{each:.1f} s" for each in (statistics.median(seconds), max(seconds))),
    ]


def gain(seen: Observation, mistake: Mistake, chance: random.Random) -> float:
    """How many points more the better line wins, on fresh shuffles of the unseen cards."""
    worlds = [seen.sample(chance) for _ in range(PLAY_OUTS if seen.unseen else 1)]
    better, played = (
        sum(players.autoplay(world.replay(line), LIGHT_EFFORT).won for world in worlds)
        for line in (mistake.better, [mistake.move])
    )
    return 100 * (better - played) / len(worlds)


def mean_and_error(points: Sequence[float]) -> str:
    if len(points) < 2:
        return "-"
    error = statistics.stdev(points) / len(points) ** 0.5
    return f"{statistics.fmean(points):+.0f} ± {error:.0f}"


def measure_rival(game: Game, count: int) -> list[str]:
    seconds: list[float] = []
    starts = map(game.deal, range(FIRST_NUMBER, FIRST_NUMBER + count))
    found = [timed_review(start, players.autoplay(start, 2.0).line, seconds) for start in starts]
    skill = statistics.fmean(each.skill for each in found)
    return [share(map(draws_a_mistake, found)), f"{skill:.0f}", f"{max(seconds):.1f} s"]


def draws_a_mistake(reviewed: Review) -> bool:
    return any(each.grade != "inaccuracy" for each in reviewed.mistakes)


def share(outcomes: Iterable[bool]) -> str:
    counts = Counter(outcomes)
    return f"{counts[True]} of {counts.total()}"


def imperfect_play(game: Game, number: int) -> History:
    """Part of a careless game, or part of a winning line and then a few random moves."""
    chance, start = random.Random(number), game.deal(number)
    line = careless(start, number) if number % 2 else search(start, Budget(polish=0.02)).line
    moves = list(line[: chance.randrange(max(1, len(line)))])
    for _ in range(0 if number % 2 else chance.randint(1, MAX_SLIPS)):
        if legal := start.replay(moves).legal_moves():
            moves.append(chance.choice(legal))
    return History(start, moves)


def measure_peeks(game: Game, count: int) -> list[str]:
    seconds, verdicts = [], Counter[Verdict]()
    for number in range(1, count + 1):
        history = imperfect_play(game, number)
        cache, began = peek.SearchCache(), time.process_time()
        searcher = peek.Searcher(history.start, cache, peek.ADVICE_SECONDS, time.process_time)
        advice = peek.advise(history, searcher)
        narrate(history.end, advice.line)
        seconds.append(time.process_time() - began)
        verdicts[advice.verdict] += 1
    high = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    shares = (verdicts[verdict] / count for verdict in (Verdict.UNWINNABLE, Verdict.UNKNOWN))
    times = (f"{1000 * each:.0f} ms" for each in (statistics.median(seconds), high))
    return [*times, *(f"{each:.0%}" for each in shares)]


MEASURES = {
    "review": (
        measure_reviews,
        "People won | Luck | Losses praised | Marks: claimed / gained | Median | Longest",
    ),
    "rival": (measure_rival, "Blamed | Skill | Longest"),
    "peek": (measure_peeks, "Median | 95th | Lost | Can't tell"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("games", nargs="*", type=find_game, metavar="GAME")
    parser.add_argument("--deals", type=int, default=20, help="in each game")
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("--deals must be at least 2")
    measure, heading = MEASURES[options.measure]
    print(f"| Game | {heading} |\n" + "|---" * (heading.count("|") + 2) + "|")
    for game in options.games or GAMES.values():
        prepare(game)
        players.prepare(game)
        print(f"| {game.name} | {' | '.join(measure(game, options.deals))} |", flush=True)


if __name__ == "__main__":
    main()
