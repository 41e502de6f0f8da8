"""The pages of groups: a player's list, one group, and an invite."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from upcard.contests.access import Action, allowed
from upcard.contests.daily import Daily
from upcard.contests.errors import ForbiddenError, NotFoundError
from upcard.contests.limits import MAX_DEALS
from upcard.contests.periods import Span, city_zones, local_day
from upcard.locales import message
from upcard.web import rates
from upcard.web.api.contests import Summary
from upcard.web.api.groups import LISTED_CONTESTS, details, period_standings
from upcard.web.api.shapes import PAGE_SIZE, OptionalDay, PathId
from upcard.web.pages.contests import time_left
from upcard.web.pages.daily import Steps
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.site import SiteDep, uses_database
from upcard.web.visitor import VisitorDep

router = APIRouter(dependencies=[rates.reads])


@router.api_route("/groups", methods=["GET", "HEAD"])
@uses_database
def groups_page(request: Request, site: SiteDep, visitor: VisitorDep) -> Response:
    player, store = visitor.find(), site.store
    contests = store.contests.of_player(player.id, LISTED_CONTESTS) if player else []
    return private_page(
        request,
        "groups.html",
        player=player,
        time_left=time_left(request, site.now()),
        groups=store.groups.of_player(player.id) if player else [],
        contests=[Summary.of(contest, site.now()) for contest in contests],
    )


@router.api_route("/groups/{id}", methods=["GET", "HEAD"])
@uses_database
def group_page(
    request: Request,
    group_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    span: Span = Span.WEEK,
    date: OptionalDay = None,
    page: PageNumber = 1,
) -> Response:
    with members_only():
        group, actor = site.store.groups.read(group_id, visitor.find_id())
    board = period_standings(site, group, actor, span, date, PAGE_SIZE, Pager.offset(page))
    dailies = (Daily.of(game, site.today(), group.id) for game in group.games)
    return private_page(
        request,
        "group.html",
        group=details(site, group, actor),
        manages=allowed(actor, Action.MANAGE),
        board=board,
        time_left=time_left(request, site.now()),
        periods=Steps.around(board.first, board.last, local_day(site.now(), group.zone)),
        pager=Pager.of(page, board.total, board.me),
        dailies={daily.game: site.store.boards.page(daily, limit=1) for daily in dailies},
        zones=sorted({"UTC", group.zone, *city_zones()}),
        max_deals=MAX_DEALS,
    )


@router.api_route("/join/{invite}", methods=["GET", "HEAD"])
@uses_database
def invite_page(request: Request, invite: str, site: SiteDep, visitor: VisitorDep) -> Response:
    """Looking joins nobody, so a chat's preview of the link does no harm."""
    try:
        group, actor = site.store.groups.invited(invite, visitor.find_id())
    except (NotFoundError, ForbiddenError) as error:
        reason = message("This invite no longer works. Ask for a new one.")
        raise HTTPException(error.status, reason) from None
    if allowed(actor, Action.READ):
        return RedirectResponse(f"{site.settings.root}/groups/{group.id}", 303)
    return private_page(request, "join.html", group=group, player=visitor.find())
