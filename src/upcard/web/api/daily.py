"""Today at a glance, for one player."""

import datetime

from fastapi import APIRouter
from pydantic import BaseModel, Field

from upcard.contests.daily import Daily, dealt_day, end_of, utc_day
from upcard.pools import FIRST_DAY, daily_number
from upcard.rules import DAILY_GAMES
from upcard.store import Person
from upcard.store.calendars import streaks
from upcard.web import lanes, rates
from upcard.web.api.shapes import Entry, EpochMs, Par, par
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(tags=["Daily"], dependencies=[rates.reads])


class DailyGame(BaseModel):
    game: str
    title: str
    par: Par
    players: int = Field(description="How many are on today's board.")
    done: bool
    me: Entry | None


class DayWon(BaseModel):
    games: list[str]
    on_the_day: bool = Field(
        description="Whether a win began on that day, and so adds to a streak."
    )


class Overview(BaseModel):
    date: datetime.date
    now: EpochMs
    expires: EpochMs
    first_date: datetime.date
    name: str | None = Field(description="Null until the visitor is a player.")
    run: int = Field(description="The streak of days won, up to today or yesterday.")
    best_run: int
    games: list[DailyGame]
    calendar: dict[datetime.date, DayWon]


@router.get("/daily")
@lanes.reads.route
def overview(site: SiteDep, visitor: VisitorDep) -> Overview:
    """The server's date and time, today's games, and the player's record."""
    return overview_for(site, visitor.find())


def overview_for(site: Site, player: Person | None, day: datetime.date | None = None) -> Overview:
    """With a `day`, the games are that day's instead of today's."""
    now = site.now()
    today = utc_day(now)
    day = dealt_day(day, today)
    calendar = site.store.calendars.of_player(player.id) if player else {}
    done = calendar[day].games if day in calendar else []
    games = []
    for name, game in DAILY_GAMES.items():
        player_id = player.id if player and name in done else None
        board = site.store.boards.page(Daily.of(name, day), limit=0, player_id=player_id)
        games.append(
            DailyGame(
                game=name,
                title=game.title,
                par=par(game, daily_number(game, day)),
                players=board.total,
                done=name in done,
                me=Entry.of(board.own, day_is_over=day < today) if board.own else None,
            )
        )
    streak = streaks(calendar, today)
    return Overview(
        date=today,
        now=int(now * 1000),
        expires=int(end_of(today) * 1000),
        first_date=FIRST_DAY,
        name=player.name if player else None,
        run=streak.current,
        best_run=streak.best,
        games=games,
        calendar={when: DayWon(**won._asdict()) for when, won in calendar.items()},
    )
