"""Playing a daily: start the server's clock, then send the events of the win."""

import datetime
import re
from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field, Strict

from upcard.contests.daily import Unranked, end_of, find_daily, utc_day
from upcard.contests.errors import NotFoundError
from upcard.contests.verification import MAX_EVENTS
from upcard.pools import Grade
from upcard.rules import game_named
from upcard.store.results import no_such_attempt
from upcard.web import lanes, rates
from upcard.web.api.shapes import GAME_EXAMPLES, EpochMs, OptionalDay, Par, Score, grade, par
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(tags=["Daily"])

_ATTEMPT_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_REASONS: dict[str | None, str] = {
    Unranked.PAST_DAY: "A past daily marks your calendar, but is not ranked.",
    Unranked.COACHED: "You used the coach or a replay on this daily, so later wins are not ranked.",
    Unranked.HIDDEN: "The site's operator has taken you off the leaderboards.",
}
_UNKNOWN_PLAYER = (
    "the site does not know the player who began this attempt: their data has been deleted, "
    "or the site is running on another database"
)

Reason = Annotated[str | None, Field(description="Why it is not ranked.")]
ReasonCode = Annotated[Unranked | None, Field(description="The same, for a program.")]
# A browser's own timers give fractions of a millisecond.
Milliseconds = Annotated[float, Strict(), Field(ge=0, le=2**53, allow_inf_nan=False)]


class NewAttempt(BaseModel):
    game: str = Field(examples=GAME_EXAMPLES)
    date: OptionalDay = None
    key: str | None = Field(
        None,
        pattern=f"^{_ATTEMPT_ID.pattern}$",
        description="A repeat with the same key gets the same attempt, while that is open.",
    )


class Offer(BaseModel):
    date: datetime.date
    par: Par
    grade: Grade | None
    ranked: bool = Field(description="Whether an attempt begun now would be ranked.")
    reason: Reason
    unranked: ReasonCode
    now: EpochMs
    expires: EpochMs


class Attempt(BaseModel):
    id: str
    game: str
    date: datetime.date
    number: int
    cards: str
    par: Par
    grade: Grade | None
    ms: int = Field(description="The server's clock: 0, unless this repeats an earlier start.")
    first_try: bool
    named: bool = Field(description="Whether the player has chosen a name.")
    ranked: bool = Field(description="Whether a win would be ranked, as things stand.")
    reason: Reason
    unranked: ReasonCode


class Timeline(BaseModel):
    events: list[tuple[Milliseconds, str]] = Field(
        max_length=MAX_EVENTS,
        fail_fast=True,
        description="Each is the milliseconds since the start, and a move, undo or redo.",
        examples=[[[900, "s"], [2100, "undo"], [2600, "redo"]]],
    )


class Result(BaseModel):
    game: str
    date: datetime.date
    ranked: bool
    reason: Reason
    unranked: ReasonCode
    rank: int | None = Field(description="The player's place, by their best win, at the time.")
    total: int | None
    percentile: int | None = Field(description="The share of the board at or behind that place.")
    improved: bool = Field(description="Whether this win became the player's best.")
    first_try: bool
    moves: int
    score: Score
    ms: int
    undos: int
    par: Par


@router.get("/attempts/next", dependencies=[rates.reads])
@lanes.reads.route
def next_attempt(
    game: Annotated[str, Query(examples=GAME_EXAMPLES)],
    site: SiteDep,
    visitor: VisitorDep,
    date: OptionalDay = None,
) -> Offer:
    """What starting a daily now would give. It starts nothing, and shows no card."""
    now = site.now()
    daily = find_daily(game_named(game), date, now)
    unranked = site.store.attempts.why_next_unranked(visitor.find(), daily, now)
    return Offer(
        date=daily.day,
        par=par(daily.game, daily.number),
        grade=grade(daily.game, daily.number),
        ranked=unranked is None,
        reason=_REASONS.get(unranked),
        unranked=unranked,
        now=int(now * 1000),
        expires=int(end_of(utc_day(now)) * 1000),
    )


@router.post("/attempts", status_code=201, dependencies=[rates.writes])
@lanes.writes.route
def start_attempt(wanted: NewAttempt, site: SiteDep, visitor: VisitorDep) -> Attempt:
    """Deal a daily and start the server's clock on it."""
    game, now = game_named(wanted.game), site.now()
    daily, player = find_daily(game, wanted.date, now), visitor.require()
    attempt, unranked = site.store.attempts.start(player.id, daily, now, wanted.key)
    number = attempt.number
    return Attempt(
        **attempt._asdict(),
        date=daily.day,
        named=player.named,
        cards=" ".join(game.cards(number)),
        par=par(game, number),
        grade=grade(game, number),
        ms=max(0, round((now - attempt.started_at) * 1000)),
        ranked=unranked is None,
        reason=_REASONS.get(unranked),
        unranked=unranked,
    )


@router.post("/attempts/{id}/result", dependencies=[rates.writes])
@lanes.writes.route
def send_result(
    attempt_id: Annotated[str, Path(alias="id")],
    timeline: Timeline,
    site: SiteDep,
    visitor: VisitorDep,
) -> Result:
    """Have a win replayed and stored. A refusal leaves the attempt open; a repeat is harmless."""
    now, player_id = site.now(), visitor.find_id()
    events = [(round(ms), action) for ms, action in timeline.events]
    try:
        if player_id is None or not _ATTEMPT_ID.fullmatch(attempt_id):
            raise no_such_attempt()
        result = site.store.results.submit(player_id, attempt_id, events, now)
    except NotFoundError:
        if visitor.unknown_tokens():
            raise NotFoundError(_UNKNOWN_PLAYER, "unknown_player") from None
        raise
    rank, total = result.rank, result.total
    return Result(
        **result._asdict(),
        date=result.day,
        ranked=result.unranked is None,
        reason=_REASONS.get(result.unranked),
        percentile=100 * (total - rank + 1) // total if rank and total else None,
        par=par(result.game, result.number),
    )
