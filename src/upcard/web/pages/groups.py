"""The pages of groups: a player's list, one group, and an invite."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from upcard.contests.access import Action, Actor, allowed
from upcard.contests.errors import ForbiddenError, NotFoundError
from upcard.contests.limits import MAX_DEALS
from upcard.contests.periods import Span, city_zones, local_day
from upcard.locales import message
from upcard.store.groups import Member
from upcard.store.membership import Group
from upcard.web import lanes, rates
from upcard.web.api.groups import LISTED_CONTESTS, details, period_standings
from upcard.web.api.shapes import PAGE_SIZE, OptionalDay, PathId
from upcard.web.api.standings import Summary
from upcard.web.pages.contests import time_left
from upcard.web.pages.daily import Steps
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(dependencies=[rates.reads])

_CROWD = 200
"""In a group of this size, the names of the day's leaders are shared for a moment."""


@router.api_route("/groups", methods=["GET", "HEAD"])
@lanes.reads.route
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
@lanes.reads.route
@members_only
def group_page(
    request: Request,
    group_id: PathId,
    site: SiteDep,
    visitor: VisitorDep,
    span: Span = Span.WEEK,
    date: OptionalDay = None,
    page: PageNumber = 1,
    members: PageNumber = 1,
) -> Response:
    group, actor = site.store.groups.read(group_id, visitor.find_id())
    board = period_standings(site, group, actor, span, date, PAGE_SIZE, Pager.offset(page))
    manages = allowed(actor, Action.MANAGE)
    return private_page(
        request,
        "group.html",
        group=details(site, group, actor, _members_listed(site, group, actor, members)),
        manages=manages,
        board=board,
        time_left=time_left(request, site.now()),
        periods=Steps.around(board.first, board.last, local_day(site.now(), group.zone)),
        pager=Pager.of(page, board.total, board.me),
        members_pager=Pager.of(members, group.size, None),
        leaders=_leaders(site, group),
        zones=sorted({"UTC", group.zone, *city_zones()}) if manages else [],
        max_deals=MAX_DEALS,
    )


def _members_listed(site: Site, group: Group, actor: Actor, page: int) -> list[Member]:
    """The reader, and then a page of the others."""
    own = site.store.groups.member(group, actor.player_id or 0)
    listed = site.store.groups.members(group, PAGE_SIZE, Pager.offset(page))
    return [own, *(member for member in listed if member.id != own.id)]


def _leaders(site: Site, group: Group) -> dict[str, str | None]:
    today = site.today()
    key = (group.id, today, *group.games)
    leaders: dict[str, str | None] | None = site.busy_boards.get(key)
    if leaders is None:
        leaders = site.store.boards.leaders(group, today)
        if group.size >= _CROWD:
            site.busy_boards.put(key, leaders)
    return leaders


@router.api_route("/join/{invite}", methods=["GET", "HEAD"])
@lanes.reads.route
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
