"""What comes before any answer: reading the record, refusing it, and unranking a daily."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from upcard.coach.fairness import dailies_like
from upcard.coach.kernels import player_kernels, solver_kernels
from upcard.contests.errors import CodedError, ConflictError, RefusedError
from upcard.formats.records import Record, RecordError, parse_record
from upcard.rules import DealError, Game, MoveError, Observation
from upcard.store import UnavailableError
from upcard.web.api.coach import models
from upcard.web.rates import rate_limit
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep
from upcard.web.workers import Kind, SearchThreadsDep

Result = TypeVar("Result")

_DAY = timedelta(days=1)

hints = rate_limit("coach", "3000/minute")
reviews = rate_limit("review", "200/minute")


class ClientLeftError(CodedError):
    status = 499


@dataclass(frozen=True)
class Admitted:
    """A question that has been read, and may be answered."""

    record: Record
    observation: Observation
    today: date
    dailies: list[Game]
    """Today's dailies that this deal would help to win."""
    yesterdays: list[Game]

    @property
    def game(self) -> Game:
        return self.record.game

    def names(self) -> dict[str, Any]:
        """The keys that every answer begins with."""
        unranked = {"unranked": [game.name for game in self.dailies]} if self.dailies else {}
        return self.game.record() | unranked


@dataclass(frozen=True)
class Admission:
    request: Request
    site: SiteDep
    visitor: VisitorDep
    workers: SearchThreadsDep

    async def admit(
        self, question: models.Question, kind: Kind, *, peeks: bool = False, then: str = ""
    ) -> Admitted:
        """Refuse what must be refused before the player is marked, and mark before any answer.

        `then` is a further move, which must be legal.
        """
        record, workers = _parse(question, peeks), self.workers
        game, today = record.game, self.site.today()
        workers.check_room(kind, game)
        admitted = await workers.run("reading", game, lambda: _read(record, today, then))
        if peeks:
            kernels = solver_kernels(record.start)
        else:
            ends = Observation(record.start).position, admitted.observation.position
            kernels = player_kernels(ends[0]) | player_kernels(ends[1])
        workers.require(kernels, game)
        if admitted.dailies or admitted.yesterdays:
            workers.check_room(kind, game)
            # A queue of its own, so that a stalled database holds up only the dailies.
            await workers.run("marking", game, lambda: self._mark(admitted, question.keep_ranked))
        return admitted

    async def answer(self, kind: Kind, game: Game, work: Callable[[], Result]) -> Result:
        """Do the work in its turn, unless the client hangs up first."""
        working = asyncio.create_task(self.workers.run(kind, game, work))
        # The body has been read, so all that can still arrive is the disconnection.
        leaving = asyncio.ensure_future(self.request.receive())
        try:
            await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            dropped = working.cancel()
        if dropped:
            raise ClientLeftError("the client hung up", "client_left")
        return working.result()

    def _mark(self, admitted: Admitted, keep_ranked: bool) -> None:
        """Unrank the dailies that this deal would help with."""
        attempts, visitor = self.site.store.attempts, self.visitor
        today, yesterday = admitted.today, admitted.today - _DAY

        def unmarked(game: Game, day: date) -> bool:
            player = visitor.find_id()
            return player is None or not attempts.coached(player, game.name, day)

        at_stake = [(game, today) for game in admitted.dailies if unmarked(game, today)]
        # A game begun before midnight still counts for its day.
        with suppress(UnavailableError):
            for game in admitted.yesterdays:
                player = visitor.find_id()
                playing = player is not None and attempts.can_still_rank(
                    player, game.name, yesterday
                )
                if playing and unmarked(game, yesterday):
                    at_stake.append((game, yesterday))
        if at_stake and keep_ranked:
            titles = " and ".join(game.title for game, _ in at_stake)
            detail = f"this is the daily deal of {titles}: once coached, your result is not ranked"
            games = [game.name for game, _ in at_stake]
            raise ConflictError(detail, "would_unrank", games=games)
        for game, day in at_stake:
            attempts.mark_coached(visitor.require().id, game.name, day)


AdmissionDep = Annotated[Admission, Depends()]


def _parse(question: models.Question, peeks: bool) -> Record:
    record = parse_record(dict(question))
    if len(record.moves) > models.MAX_MOVES:
        raise RecordError(
            f"{len(record.moves):,} moves are past the coach's limit of {models.MAX_MOVES:,}"
        )
    if peeks and record.start.has_unknown_cards:
        raise DealError("this route needs every card, and some are ??: use /api/advice instead")
    return record


def _read(record: Record, today: date, then: str) -> Admitted:
    try:
        observation = record.observe()
        observation.position.replay([then] if then else [])
    except MoveError as error:
        raise RefusedError(str(error), "bad_move", at=error.at) from None

    def like(day: date) -> list[Game]:
        # Whatever is written for the unseen cards, advice depends on the seen ones alone.
        starts = record.start, observation.start
        return list(dict.fromkeys(game for start in starts for game in dailies_like(start, day)))

    return Admitted(record, observation, today, like(today), like(today - _DAY))
