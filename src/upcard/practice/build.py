"""Mine a set of puzzles, or grow one. A run can be stopped and resumed, as a pool's can."""

import json
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from upcard import players
from upcard.parallel import Workers
from upcard.pools.files import PoolError, write_text
from upcard.pools.journal import open_journal
from upcard.practice.lessons import lessons_of
from upcard.practice.mining import find_puzzles
from upcard.practice.pupils import points_for
from upcard.practice.puzzle import Puzzle
from upcard.practice.sets import PuzzleSet, format_set, games_with_puzzles, read_set, set_path
from upcard.practice.themes import themed
from upcard.rules import Game


def mine(
    game: Game, folder: Path, size: int, workers: Workers, show: Callable[[int], None]
) -> PuzzleSet:
    """Search deals in order until the set in `folder` holds at least `size` puzzles."""
    if not lessons_of(game):
        names = ", ".join(each.name for each in games_with_puzzles())
        raise PoolError(f"{game.name} has no lessons to find puzzles for: choose from {names}")
    folder.mkdir(parents=True, exist_ok=True)
    path = set_path(game, folder)
    old = read_set(game, path) if path.exists() else PuzzleSet(game)
    run = f"mine after deal {old.last_deal}"
    with open_journal(path, game, run, _parse_deal, _format_deal) as journal:
        puzzles = [*old.puzzles, *chain.from_iterable(journal.deals)]
        numbers = range(
            (puzzles[-1].number if journal.deals else old.last_deal) + 1, game.max_number
        )
        with closing(
            workers.map(partial(_themed, game), [numbers], lambda _: _warm_up(game))
        ) as deals:
            while len(puzzles) < size:
                show(len(puzzles))
                if found := next(deals):
                    journal.add(found)
                    puzzles += found
        grown = PuzzleSet(game, puzzles, max(old.last_deal, puzzles[-1].number))
        write_text(path, format_set(grown))
    return grown


def _themed(game: Game, number: int) -> list[Puzzle]:
    return [puzzle for each in find_puzzles(game, number) if (puzzle := themed(game, each))]


def _warm_up(game: Game) -> None:
    start = game.deal(1)
    players.prepare(game)
    players.grade(start)
    points_for(start, start.legal_moves()[0])


def _format_deal(puzzles: list[Puzzle]) -> str:
    return f"{puzzles[0].number}\t{json.dumps(puzzles)}\n"


def _parse_deal(row: str) -> list[Puzzle]:
    return [Puzzle.of(each) for each in json.loads(row.partition("\t")[2])]
