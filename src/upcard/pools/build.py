"""Build a pool, grow one, grade it or shorten its lines. Every run can be stopped and resumed.

A pool file is only ever replaced whole, at the end of a run, by one that holds all its deals.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from upcard import players, solvers
from upcard.parallel import Workers
from upcard.pools.files import PoolError, write_text
from upcard.pools.journal import open_journal
from upcard.pools.pool import (
    Pool,
    PoolDeal,
    format_deal,
    format_pool,
    parse_deal,
    pool_path,
    read_pool,
)
from upcard.pools.schedule import MIN_DAYS, draw_schedule, schedule_path
from upcard.rules import Game
from upcard.solvers import Budget, Verdict

DEFAULT_POLISH = 0.3

Progress = Callable[[int], None]
"""Called with the number of deals done."""


def build_pool(
    game: Game, folder: Path, size: int, polish: float | None, workers: Workers, show: Progress
) -> Pool:
    """Try deal numbers in order until the pool in `folder` holds `size` wins."""
    folder.mkdir(parents=True, exist_ok=True)
    path = pool_path(game, folder)
    if path.exists():
        pool = read_pool(game, path)
    else:
        pool = Pool(game, DEFAULT_POLISH if polish is None else polish)
    if polish is not None and polish != pool.polish:
        raise PoolError(
            f"{path} has polish {pool.polish:g}: leave out --polish to grow it, "
            "or use `upcard pool shorten` to improve its lines"
        )
    if len(pool.deals) < size:
        pool = _grow(pool, path, size, workers, show)
    schedule = schedule_path(game, folder)
    if game.daily and len(pool.deals) >= MIN_DAYS and not schedule.exists():
        write_text(schedule, draw_schedule(pool))
    return pool


def _grow(pool: Pool, path: Path, size: int, workers: Workers, show: Progress) -> Pool:
    game, wanted = pool.game, size - len(pool.deals)
    run = f"build from deal {pool.tried + 1} with --polish {pool.polish:g}"
    with open_journal(path, game, run, parse_deal, format_deal) as journal:
        tried = journal.deals[-1].number if journal.deals else pool.tried
        numbers = range(tried + 1, game.max_number + 1)
        task = partial(_try_deal, game, pool.polish)
        with closing(workers.map(task, [numbers], lambda _: _warm_up(game))) as attempts:
            while len(journal.deals) < wanted:
                show(len(pool.deals) + len(journal.deals))
                if (deal := next(attempts)) is not None:
                    journal.add(deal)
        grown = Pool(game, pool.polish, [*pool.deals, *journal.deals[:wanted]])
        write_text(path, format_pool(grown))
    return grown


def shorten_pool(pool: Pool, folder: Path, polish: float, workers: Workers, show: Progress) -> Pool:
    """Solve a pool's deals again and keep each shorter line. Numbers and grades stay."""
    game, path = pool.game, pool_path(pool.game, folder)
    run = f"shorten {len(pool.deals)} deals with --polish {polish:g}"
    with open_journal(path, game, run, parse_deal, format_deal) as journal:
        rest = pool.deals[len(journal.deals) :]
        task = partial(_shortened, game, polish)
        with closing(workers.map(task, [rest], lambda _: solvers.prepare(game))) as deals:
            for deal in deals:
                journal.add(deal)
                show(len(journal.deals))
        shortened = Pool(game, max(pool.polish, polish), journal.deals)
        write_text(path, format_pool(shortened))
    return shortened


def grade_pool(
    pool: Pool, folder: Path, fair: int | None, workers: Workers, show: Progress
) -> Pool:
    """Grade a pool's deals afresh, and judge them in order until `fair` of them are fair."""
    game, path = pool.game, pool_path(pool.game, folder)
    with open_journal(path, game, "grade", parse_deal, format_deal) as journal:
        for judging in (True, False):
            wanted = (fair or len(pool.deals)) - sum(bool(deal.fair) for deal in journal.deals)
            task, rest = partial(_graded, game, judging), pool.deals[len(journal.deals) :]
            with closing(workers.map(task, [rest], lambda _: _warm_up(game))) as deals:
                while (wanted > 0 or not judging) and (deal := next(deals, None)):
                    journal.add(deal)
                    wanted -= bool(deal.fair)
                    show(len(journal.deals))
        graded = Pool(game, pool.polish, journal.deals)
        write_text(path, format_pool(graded))
    return graded


def _graded(game: Game, judging: bool, deal: PoolDeal) -> PoolDeal:
    start = game.deal(deal.number)
    grade, wins = players.grade(start)
    return deal._replace(grade=grade, wins=wins, fair=players.is_fair(start) if judging else None)


def _warm_up(game: Game) -> None:
    solvers.prepare(game)
    players.grade(game.deal(1))


def _try_deal(game: Game, polish: float, number: int) -> PoolDeal | None:
    solution = solvers.search(game.deal(number), Budget(polish, thorough=False))
    if solution.verdict is not Verdict.WINNABLE:
        return None
    grading = players.grade(game.deal(number))
    return PoolDeal(number, grading.grade, grading.wins, solution.shortest, " ".join(solution.line))


def _shortened(game: Game, polish: float, deal: PoolDeal) -> PoolDeal:
    if deal.shortest:
        return deal
    solution = solvers.search(game.deal(deal.number), Budget(polish))
    if solution.shortest or (
        solution.verdict is Verdict.WINNABLE and len(solution.line) < deal.par
    ):
        return deal._replace(shortest=solution.shortest, text=" ".join(solution.line))
    return deal
