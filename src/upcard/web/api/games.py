"""Playing a sealed game, and watching one once its contest has closed."""

import re
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field, Strict

from upcard.contests.errors import NotYoursError
from upcard.contests.limits import MAX_LINE_BYTES, MAX_MOVES
from upcard.contests.sealed import GameStatus
from upcard.store.codes import ID_PATTERN
from upcard.store.sealed import GameView
from upcard.web import lanes, rates
from upcard.web.api.shapes import PathId
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/games", tags=["Contests"], dependencies=[rates.moves])

_GAME_ID = re.compile(f"{ID_PATTERN}(-[0-9]{{1,2}})?")
"""The coach's is that of its contest, and the deal."""


class Moves(BaseModel):
    start: Annotated[int, Strict()] = Field(
        alias="from", ge=0, description="How many moves the server already has."
    )
    moves: str = Field(
        max_length=2 * MAX_LINE_BYTES, description=f"A game has at most {MAX_MOVES:,}."
    )
    replaces: str | None = Field(
        None,
        max_length=2 * MAX_LINE_BYTES,
        description="The draft as the sender last knew it. Refuse rather than wipe out another.",
    )


class GameState(BaseModel):
    cards: str = Field(description="The pack in dealing order, with ?? for each unseen card.")
    count: int = Field(description="How many moves the server has.")
    status: GameStatus

    @classmethod
    def of_view(cls, game: GameView) -> "GameState":
        return cls(cards=game.cards, count=game.count, status=game.status)


class SealedGame(GameState):
    id: str
    game: str
    contest: str
    deal: int = Field(description="Its place among the contest's deals, from 1.")
    deals: int
    open: bool = Field(description="Whether the contest is.")
    moves: str
    draft: str = Field(description="Moves after those, which the player may yet undo.")
    ms: int | None = Field(description="The server's clock. Null for the coach.")
    name: str | None = Field(description="Null in one's own game, and in the coach's.")

    @classmethod
    def of(cls, game: GameView, now: float) -> "SealedGame":
        return cls(**game.record(), deals=game.contest.deals, open=not game.contest.has_closed(now))


@router.get("/{id}")
@lanes.moves.route
def read_game(
    game_id: Annotated[str, Path(alias="id")], site: SiteDep, visitor: VisitorDep
) -> SealedGame:
    """One's own game as far as it has been seen; once its contest has closed, anyone's whole."""
    if not _GAME_ID.fullmatch(game_id):
        raise NotYoursError()
    now = site.now()
    return SealedGame.of(site.store.games.read(game_id, visitor.find_id(), now), now)


@router.post("/{id}/moves")
@lanes.moves.route
def make_moves(game_id: PathId, sent: Moves, site: SiteDep, visitor: VisitorDep) -> GameState:
    """Make moves final. Each must be legal by the cards seen before this call."""
    game = site.store.games.move(
        game_id, visitor.find_id(), sent.start, sent.moves, site.now(), sent.replaces
    )
    return GameState.of_view(game)


@router.put("/{id}/draft", status_code=204)
@lanes.moves.route
def keep_draft(game_id: PathId, sent: Moves, site: SiteDep, visitor: VisitorDep) -> None:
    """Keep moves that show no card without making them final. They count if the game ends there."""
    site.store.games.keep_draft(
        game_id, visitor.find_id(), sent.start, sent.moves, site.now(), sent.replaces
    )


@router.post("/{id}/resign")
@lanes.moves.route
def resign(game_id: PathId, site: SiteDep, visitor: VisitorDep) -> GameState:
    return GameState.of_view(site.store.games.resign(game_id, visitor.find_id(), site.now()))
