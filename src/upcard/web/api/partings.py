"""After a contest's close: where the games of a deal parted, and how each went on."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from upcard.contests import progress
from upcard.contests.errors import NotFoundError
from upcard.contests.limits import MAX_DEALS
from upcard.contests.parting import parting, positions
from upcard.contests.sealed import GameStatus
from upcard.rules import game_named
from upcard.rules.notation import split_line
from upcard.web import lanes, rates
from upcard.web.api.shapes import PathId
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/contests", tags=["Contests"])

COMPARED = 20
"""Of the standings' first rows. The asker's own game is compared too."""


class Branch(BaseModel):
    id: str
    name: str
    me: bool
    status: GameStatus
    progress: float
    moves: str
    parted: int = Field(description="Its moves up to the position where it parted from the first.")
    first_parted: int = Field(description="The first game's moves up to that same position.")


class Partings(BaseModel):
    game: str
    deal: int
    deals: int = Field(description="How many have been played, from the first.")
    cards: str
    games: list[Branch] = Field(description="The one that got furthest comes first.")


@router.get("/{id}/partings", dependencies=[rates.reads])
@lanes.reads.route
def read_partings(
    contest_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    deal: Annotated[int, Query(ge=1, le=MAX_DEALS)] = 1,
) -> Partings:
    """A game parts from the best at the last position they share; two wins, where they differ."""
    store, player_id, now = site.store, visitor.find_id(), site.now()
    contest, _ = store.contests.read(contest_id, player_id, now)
    rows = store.entrants.standings(contest)
    names = {r.player_id: r.name for r in rows if r.rank <= COMPARED or r.player_id == player_id}
    games = store.games.of_deal(contest_id, player_id, deal, now, of=names)
    if not games:
        raise NotFoundError("nobody has played this deal", "no_games")
    cards = next(iter(games.values())).cards
    start = game_named(contest.game).deal(cards)
    lines = {id: positions(start, split_line(games[id].moves)) for id in names if id in games}
    reached = {id: progress.of(line[-1]) for id, line in lines.items()}
    order = sorted(lines, key=reached.__getitem__, reverse=True)
    partings = {id: parting(lines[id], lines[order[0]]) for id in order}
    branches = [
        Branch(
            id=games[id].id,
            name=names[id],
            me=id == player_id,
            status=games[id].status,
            progress=progress.share(contest.game, reached[id].cleared),
            moves=games[id].moves,
            parted=partings[id].own,
            first_parted=partings[id].best,
        )
        for id in order
    ]
    listed = store.entrants.outcomes(contest, names, now)
    deals = max(len(listed[id]) for id in names)
    return Partings(game=contest.game, deal=deal, deals=deals, cards=cards, games=branches)
