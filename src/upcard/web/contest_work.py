"""What contests ask of the worker pool: winnable packs, and the games of the coach's player."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Annotated

from fastapi import Depends, FastAPI, Request

from upcard.coach.kernels import player_kernels, solver_kernels
from upcard.contests import dealing
from upcard.contests.errors import ConflictError
from upcard.contests.sealed import SealedContest
from upcard.players import autoplay
from upcard.rules import Game, find_game
from upcard.rules.cards import Cards
from upcard.store import UnavailableError
from upcard.web.site import Site, on_database_thread
from upcard.web.workers import SearchThreads

_MOST_WAITING = 1000
"""Contests that wait for the coach. Any other is taken up when someone next looks at it."""

log = logging.getLogger("upcard.web")


class ContestWork:
    def __init__(self, site: Site, workers: SearchThreads) -> None:
        self._site, self._workers = site, workers
        self._loop = asyncio.get_running_loop()
        self._playing: dict[str, asyncio.Task[None]] = {}

    async def winnable_pack(self, game: Game) -> Cards:
        """Each shuffle takes a turn of its own, so that others' hints come between."""
        self._workers.require(solver_kernels(game.deal(1)), game)
        for _ in range(dealing.MOST_SHUFFLES):
            if pack := await self._workers.run("peek", game, partial(dealing.try_shuffle, game)):
                return pack
        raise ConflictError("the solver won no shuffle in time: try again", "none_winnable")

    def have_coach_play(self, contest: SealedContest, finished: int = 0) -> None:
        """From any thread. Nothing is queued on disk: a look at the standings resumes the work."""
        if self._site.settings.contest_coach and contest.replays and finished < contest.deals:
            self._loop.call_soon_threadsafe(self._begin, contest)

    async def close(self) -> None:
        tasks = list(self._playing.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _begin(self, contest: SealedContest) -> None:
        if contest.id not in self._playing and len(self._playing) < _MOST_WAITING:
            self._playing[contest.id] = asyncio.create_task(self._play(contest))

    async def _play(self, contest: SealedContest) -> None:
        game, contests = find_game(contest.game), self._site.store.contests
        try:
            with suppress(UnavailableError):
                while waiting := await on_database_thread(contests.next_for_coach, contest.id):
                    deal, start = waiting[0], game.deal(waiting[1])
                    await self._workers.kernels.wait(player_kernels(start))
                    played = await self._workers.run("background", game, partial(autoplay, start))
                    await on_database_thread(contests.add_coach_game, contest.id, deal, *played)
        except Exception:
            # It stays listed, so that the same fault is not met again at every look.
            log.exception("The coach could not play a contest of %s.", game.name)
        else:
            del self._playing[contest.id]


@asynccontextmanager
async def open_contest_work(app: FastAPI) -> AsyncIterator[None]:
    work = app.state.contest_work = ContestWork(app.state.site, app.state.workers)
    try:
        yield
    finally:
        await work.close()


async def _contest_work(request: Request) -> ContestWork:
    work: ContestWork = request.app.state.contest_work
    return work


ContestWorkDep = Annotated[ContestWork, Depends(_contest_work)]
