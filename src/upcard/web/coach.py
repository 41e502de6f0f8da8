"""The coach's routes: advice on a position, and the review of a game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from upcard import coach
from upcard.formats.records import RecordError, parse_record
from upcard.pools import PoolDeal, load_pool
from upcard.rules import Game, MoveError
from upcard.solvers import Solution, Verdict
from upcard.store import UnavailableError
from upcard.web import coach_models as models
from upcard.web.coach_desk import CoachRefusalError, Desk, DeskDep, Lane
from upcard.web.coach_stream import ReviewStream
from upcard.web.rates import rate_limit
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import Visitor, VisitorDep

NDJSON = "application/x-ndjson"
_DAY = timedelta(days=1)

router = APIRouter(
    prefix="/api/coach",
    tags=["coach"],
    responses={status: {"model": models.Refusal} for status in (409, 422, 429, 503)},
)


def install(app: FastAPI) -> None:
    """Add the routes. The app's lifespan must hold `coach_desk.open_desk`."""
    app.include_router(router)
    app.add_exception_handler(CoachRefusalError, _refuse)


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, CoachRefusalError)
    return JSONResponse(error.body, error.status, error.headers)


@dataclass(frozen=True)
class _Case:
    """A question that has been read, and may be answered."""

    history: coach.History
    deal: PoolDeal | None
    today: date
    dailies: list[Game]
    """Today's dailies that this deal would help to win."""
    yesterdays: list[Game]

    @property
    def game(self) -> Game:
        return self.history.start.game

    @property
    def stored(self) -> Solution | None:
        if self.deal is None or self.dailies:
            return None
        return Solution(Verdict.WINNABLE, self.deal.line, self.deal.shortest)

    def facts(self) -> dict[str, Any]:
        facts = {"game": self.game.name, "unranked": [game.name for game in self.dailies] or None}
        if self.deal is None:
            return facts
        deal = self.deal
        return facts | {"par": deal.par, "par_shortest": deal.shortest, "difficulty": deal.grade}


@router.post(
    "", response_model_exclude_none=True, dependencies=[rate_limit("coach", "3000/minute")]
)
async def advise(
    question: models.Question, site: SiteDep, visitor: VisitorDep, desk: DeskDep
) -> models.Answer:
    """Whether a position can be won, with a hint or else the last winnable move."""
    case = await _admit(question, site, visitor, desk, desk.hints)
    return await desk.hints.start(lambda: _advise(case, desk.memory))


@router.post(
    "/review",
    response_class=StreamingResponse,
    responses={200: {"content": {NDJSON: {"schema": {"type": "string"}}}}},
    dependencies=[rate_limit("review", "200/minute")],
)
async def review(
    question: models.Question, site: SiteDep, visitor: VisitorDep, desk: DeskDep
) -> StreamingResponse:
    """A game's review as JSON Lines: any number with `progress`, then one with `review`."""
    case = await _admit(question, site, visitor, desk, desk.reviews)
    stream = ReviewStream(desk.reviews, lambda report: _review(case, desk.memory, report))
    # The header asks nginx to pass each line on as it comes.
    return StreamingResponse(stream.lines(), 200, {"X-Accel-Buffering": "no"}, NDJSON)


async def _admit(
    question: models.Question, site: Site, visitor: Visitor, desk: Desk, lane: Lane
) -> _Case:
    """Refuse what must be refused before the player is marked, and mark before any answer."""
    lane.check_room()
    case = await desk.reading.start(lambda: _read(question, site.today()))
    desk.check_ready(case.game)
    if case.dailies or case.yesterdays:
        lane.check_room()
        await desk.marking.start(lambda: _mark(case, question.keep_ranked, site, visitor))
    return case


def _read(question: models.Question, today: date) -> _Case:
    record = parse_record(dict(question))
    if len(record.moves) > models.MAX_MOVES:
        raise RecordError(
            f"{len(record.moves):,} moves are past the coach's limit of {models.MAX_MOVES:,}"
        )
    try:
        history = coach.History(record.start, record.moves)
    except MoveError as error:
        raise CoachRefusalError(422, "bad_move", str(error), at=error.at) from None
    deal = None if record.number is None else load_pool(record.game).find(record.number)
    dailies, yesterdays = (coach.dailies_like(history.start, day) for day in (today, today - _DAY))
    return _Case(history, deal, today, dailies, yesterdays)


def _mark(case: _Case, keep_ranked: bool, site: Site, visitor: Visitor) -> None:
    """Unrank the dailies that this deal would help with."""
    attempts, today, yesterday = site.store.attempts, case.today, case.today - _DAY

    def unmarked(game: Game, day: date) -> bool:
        player = visitor.find_id()
        return player is None or not attempts.coached(player, game.name, day)

    at_stake = [(game, today) for game in case.dailies if unmarked(game, today)]
    # A game begun before midnight still counts for its day.
    with suppress(UnavailableError):
        for game in case.yesterdays:
            player = visitor.find_id()
            playing = player is not None and attempts.can_still_rank(player, game.name, yesterday)
            if playing and unmarked(game, yesterday):
                at_stake.append((game, yesterday))
    if at_stake and keep_ranked:
        titles = " and ".join(game.title for game, _ in at_stake)
        detail = f"this is the daily deal of {titles}: once coached, your result is not ranked"
        games = [game.name for game, _ in at_stake]
        raise CoachRefusalError(409, "would_unrank", detail, games=games)
    for game, day in at_stake:
        attempts.mark_coached(visitor.require().id, game.name, day)


def _advise(case: _Case, memory: coach.Memory) -> models.Answer:
    thinker = coach.Thinker(case.game, memory, coach.ADVICE_SECONDS)
    advice = coach.advise(case.history, thinker, case.stored)
    answer = models.Answer(verdict=advice.verdict, **case.facts())
    if advice.verdict is Verdict.WINNABLE:
        reasons = coach.reasons(case.history.end, advice.line, 1 if case.dailies else None)
        answer.moves_to_win, answer.shortest = len(advice.line), advice.shortest
        if advice.line:
            answer.hint, answer.reason = advice.line[0], reasons[0]
        if not case.dailies:
            answer.line, answer.reasons = " ".join(advice.line), reasons
    elif advice.last_winnable is not None:
        answer.last_winnable, answer.proven_loss = advice.last_winnable, advice.proven_loss
    return answer


def _review(case: _Case, memory: coach.Memory, report: Callable[[float], None]) -> models.Review:
    thinker = coach.Thinker(case.game, memory, coach.REVIEW_SECONDS)
    found = coach.review(case.history, thinker, case.stored, report)
    line = None if case.dailies or found.line is None else " ".join(found.line)
    return models.Review(
        positions=[models.Standing(**standing._asdict()) for standing in found.positions],
        losing=models.Mistake(**found.losing._asdict()) if found.losing else None,
        wasteful=[models.Mistake(**mistake._asdict()) for mistake in found.wasteful],
        line=line,
        shortest=found.positions[0].shortest,
        **case.facts(),
    )
