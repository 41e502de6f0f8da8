"""The daily pages: a day's games with the player's calendar, and each game's leaderboard."""

import datetime
from calendar import Calendar, monthrange
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from upcard.contests.daily import View, find_daily
from upcard.pools import FIRST_DAY, daily_number
from upcard.rules import DAILY_GAMES
from upcard.web import lanes, rates
from upcard.web.api.boards import daily_in_path, read_board
from upcard.web.api.daily import overview_for
from upcard.web.api.shapes import PAGE_SIZE, Id, OptionalDay, grade, par
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(dependencies=[rates.reads])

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
@lanes.reads.route
def daily_page(
    request: Request, site: SiteDep, visitor: VisitorDep, date: OptionalDay = None
) -> Response:
    overview = overview_for(site, visitor.find(), date)
    day = date or overview.date
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    month = [other for week in weeks for other in week if other.month == day.month]
    months = Steps.around(month[0], month[-1], overview.date)
    return private_page(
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
@lanes.reads.route
@members_only
def board_page(
    request: Request,
    name: str,
    site: SiteDep,
    visitor: VisitorDep,
    date: OptionalDay = None,
    page: PageNumber = 1,
    first_try: bool = False,
    no_undo: bool = False,
    group: Id | None = None,
) -> Response:
    game, today = daily_in_path(name), site.today()
    daily = find_daily(game, date, site.now(), group)
    among = None if group is None else site.store.groups.read(group, visitor.find_id())[0]
    view = View.chosen(first_try=first_try, no_undo=no_undo)
    board = read_board(site, visitor, daily, view, PAGE_SIZE, Pager.offset(page))
    return private_page(
        request,
        "board.html",
        game=game,
        group=among,
        board=board,
        today=today,
        days=Steps.around(daily.day, daily.day, today),
        par=par(game, daily.number),
        grade=grade(game, daily.number),
        view=view,
        pager=Pager.of(page, board.total, board.me),
    )
