"""The pages of contests: challenging a friend, and a contest's standings."""

from collections.abc import Callable

from babel.dates import format_timedelta
from fastapi import APIRouter, Request, Response

from upcard.contests.access import Action, allowed
from upcard.rules import GAMES
from upcard.web import lanes, rates, templating
from upcard.web.api.shapes import PAGE_SIZE, PathId
from upcard.web.api.standings import Summary, standings
from upcard.web.language import language_of
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.site import SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(dependencies=[rates.polls])


def time_left(request: Request, now: float) -> Callable[[Summary], str]:
    """For a template: how long a contest stays open, roughly, in the reader's language."""
    locale = language_of(request).locale
    return lambda contest: format_timedelta(
        round(contest.closes / 1000 - now), "minute", threshold=1.5, locale=locale
    )


@router.api_route("/challenge", methods=["GET", "HEAD"])
def challenge_page(request: Request, game: str = "") -> Response:
    return templating.render(request, "challenge.html", 200, chosen=GAMES.get(game))


@router.api_route("/contests/{id}", methods=["GET", "HEAD"])
@lanes.reads.route
@members_only
def contest_page(
    request: Request,
    contest_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    page: PageNumber = 1,
) -> Response:
    store, player_id, now = site.store, visitor.find_id(), site.now()
    contest, actor = store.contests.read(contest_id, player_id, now)
    board = standings(site, contest, actor, now, PAGE_SIZE, Pager.offset(page))
    return private_page(
        request,
        "contest.html",
        contest=board,
        time_left=time_left(request, now),
        group=contest.group_id and store.groups.read(contest.group_id, player_id)[0],
        player=visitor.find(),
        may_close=allowed(actor, Action.RUN_CONTEST, contest),
        has_coach=site.settings.contest_coach or board.coach.finished,
        pager=Pager.of(page, board.total, board.me),
    )
