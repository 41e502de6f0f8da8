"""A group's seasons: the table of its contests' points, and ending one."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from upcard.store import seasons
from upcard.web import lanes, rates
from upcard.web.api.shapes import MAX_PAGE_SIZE, EpochMs, Offset, PageSize, PathId
from upcard.web.site import Site, SiteDep
from upcard.web.spreadsheets import CSV, spreadsheet
from upcard.web.visitor import VisitorDep

router = APIRouter(prefix="/groups", tags=["Groups"])

SeasonNumber = Annotated[int | None, Query(ge=1, description="The present one, unless given.")]


class SeasonEntry(BaseModel):
    rank: int = Field(description="Equal points share one.")
    name: str
    points: int
    played: int
    left: bool = Field(description="Whether they are no longer in the group.")
    me: bool


class PastSeason(BaseModel):
    season: int
    ended: EpochMs
    winners: list[str]


class Season(BaseModel):
    season: int
    present: int = Field(description="The number of the season that is running.")
    entries: list[SeasonEntry]
    total: int
    me: SeasonEntry | None
    past: list[PastSeason] = Field(description="The last comes first.")

    @classmethod
    def of(cls, season: seasons.Season, player_id: int | None, limit: int, offset: int) -> "Season":
        def entry(row: seasons.Standing) -> SeasonEntry:
            return SeasonEntry(**row._asdict(), me=row.player_id == player_id)

        return cls(
            season=season.number,
            present=season.present,
            entries=list(map(entry, season.standings[offset : offset + limit])),
            total=len(season.standings),
            me=next((entry(row) for row in season.standings if row.player_id == player_id), None),
            past=[
                PastSeason(season=number, ended=int(ended_at * 1000), winners=winners)
                for number, ended_at, winners in season.past
            ],
        )


@router.get("/{id}/season", dependencies=[rates.reads])
@lanes.reads.route
def read_season(
    group_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    season: SeasonNumber = None,
    limit: PageSize = MAX_PAGE_SIZE,
    offset: Offset = 0,
) -> Season:
    """A closed contest gives each entrant a point, and one for each rival ranked below them."""
    player_id = visitor.find_id()
    return Season.of(_read(site, group_id, player_id, season), player_id, limit, offset)


@router.get("/{id}/season.csv", dependencies=[rates.reads], **CSV)
@lanes.reads.route
def download_season(
    group_id: PathId, site: SiteDep, visitor: VisitorDep, season: SeasonNumber = None
) -> Response:
    found = _read(site, group_id, visitor.find_id(), season)
    columns = ("rank", "name", "points", "played")
    return spreadsheet(f"season-{found.number}", columns, found.standings)


@router.post("/{id}/season", status_code=201, dependencies=[rates.writes])
@lanes.writes.route
def begin_season(group_id: PathId, site: SiteDep, visitor: VisitorDep) -> Season:
    """End the present season for good, and begin the next."""
    player_id = visitor.find_id()
    site.store.seasons.end(group_id, player_id, site.now())
    return Season.of(_read(site, group_id, player_id, None), player_id, MAX_PAGE_SIZE, 0)


def _read(site: Site, group_id: str, player_id: int | None, number: int | None) -> seasons.Season:
    site.store.groups.read(group_id, player_id)
    return site.store.seasons.read(group_id, number, site.now())
