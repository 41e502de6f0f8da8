"""The daily pages: a day's games with the player's calendar, and each game's leaderboard."""

import datetime
from calendar import Calendar, monthrange
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Request, Response

from upcard.pools import FIRST_DAY, daily_number
from upcard.rules import DAILY_GAMES
from upcard.web import rates, templating
from upcard.web.api.attempts import grade
from upcard.web.api.boards import PAGE_SIZE, game_in_path, read_board
from upcard.web.api.daily import overview_for
from upcard.web.api.shapes import OptionalDay, dealt_day, par
from upcard.web.site import SiteDep, uses_database
from upcard.web.visitor import VisitorDep

router = APIRouter(include_in_schema=False, dependencies=[rates.reads])

_DAY = datetime.timedelta(days=1)


class Steps(NamedTuple):
    """The dates that "earlier" and "later" lead to, where there is a daily."""

    earlier: datetime.date | None
    later: datetime.date | None

    @classmethod
    def around(cls, first: datetime.date, last: datetime.date, today: datetime.date) -> "Steps":
        return cls(
            first - _DAY if first > FIRST_DAY else None, last + _DAY if last < today else None
        )


@router.api_route("/daily", methods=["GET", "HEAD"])
@uses_database
def daily_page(
    request: Request, site: SiteDep, visitor: VisitorDep, date: OptionalDay = None
) -> Response:
    overview = overview_for(site, visitor.find(), date)
    day = date or overview.date
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    month = [other for week in weeks for other in week if other.month == day.month]
    months = Steps.around(month[0], month[-1], overview.date)
    return _private(
        request,
        "daily.html",
        overview=overview,
        day=day,
        weeks=weeks,
        months=months,
        grades={name: grade(game, daily_number(game, day)) for name, game in DAILY_GAMES.items()},
        days_won=sum(other in overview.calendar for other in month),
        days_in_month=len(month),
        trophies=whole_months(overview.calendar),
    )


def whole_months(days: Iterable[datetime.date]) -> list[datetime.date]:
    """The first day of each month whose every day is among these."""
    counts = Counter(day.replace(day=1) for day in days)
    return sorted(
        first for first, won in counts.items() if won == monthrange(first.year, first.month)[1]
    )


@router.api_route("/daily/{name}", methods=["GET", "HEAD"])
@uses_database
def board_page(
    request: Request,
    name: str,
    site: SiteDep,
    visitor: VisitorDep,
    date: OptionalDay = None,
    page: Annotated[int, Query(ge=1, le=10**9)] = 1,
    first_try: bool = False,
) -> Response:
    game, today = game_in_path(name), site.today()
    day = dealt_day(date, today)
    offset = (page - 1) * PAGE_SIZE
    board = read_board(site, visitor, game, day, PAGE_SIZE, offset, first_try=first_try)
    return _private(
        request,
        "board.html",
        game=game,
        board=board,
        today=today,
        days=Steps.around(day, day, today),
        par=par(game, daily_number(game, day)),
        grade=grade(game, daily_number(game, day)),
        first_try=first_try,
        page=page,
        last_page=_page_of(board.total),
        own_page=_page_of(board.me.rank) if board.me else None,
    )


def _page_of(rank: int) -> int:
    return max(0, rank - 1) // PAGE_SIZE + 1


def _private(request: Request, template: str, **context: object) -> Response:
    page = templating.render(request, template, 200, **context)
    page.headers["cache-control"] = "private, no-store"
    return page
