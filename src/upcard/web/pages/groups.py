"""The pages of groups: a player's list, one group, and an invite."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from upcard.contests.access import Action, Actor, allowed
from upcard.contests.contest import Phase
from upcard.contests.errors import ForbiddenError, NotFoundError
from upcard.contests.limits import MAX_DEALS
from upcard.contests.periods import Span, city_zones, local_day
from upcard.locales import message
from upcard.store import seasons
from upcard.store.groups import Member
from upcard.store.membership import Group
from upcard.web import lanes, rates
from upcard.web.api.groups import LISTED_CONTESTS, details, period_standings
from upcard.web.api.seasons import Season, SeasonNumber
from upcard.web.api.shapes import PAGE_SIZE, Id, OptionalDay, PathId
from upcard.web.api.standings import Summary
from upcard.web.pages.contests import time_left
from upcard.web.pages.daily import Steps
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import VisitorDep

router = APIRouter(dependencies=[rates.reads])

_CROWD = 200
"""In a group of this size, the season and the day's leaders are shared for a moment."""
_DAY_SECONDS = 86_400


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
    season: SeasonNumber = None,
    season_page: PageNumber = 1,
) -> Response:
    group, actor = site.store.groups.read(group_id, visitor.find_id())
    board = period_standings(site, group, actor, span, date, PAGE_SIZE, Pager.offset(page))
    manages, now = allowed(actor, Action.MANAGE), site.now()
    facts = details(site, group, actor, _members_listed(site, group, actor, members))
    points = _season(site, group, season)
    current = [contest for contest in facts.contests if contest.phase is not Phase.CLOSED]
    return private_page(
        request,
        "group.html",
        group=facts,
        now=int(now * 1000),
        current=sorted(current, key=lambda contest: _urgency(contest, now)),
        season=Season.of(points, actor.player_id, PAGE_SIZE, Pager.offset(season_page)),
        season_pager=Pager.of(season_page, len(points.standings), None),
        day_of=lambda ms: local_day(ms / 1000, group.zone),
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


def _urgency(contest: Summary, now: float) -> tuple[bool, int]:
    """A race that is on, or is today, goes before a contest that is open for days."""
    waits = contest.phase is Phase.LOBBY
    due = contest.opens if waits else contest.closes
    return (waits and due / 1000 > now + _DAY_SECONDS, due)


def _season(site: Site, group: Group, number: int | None) -> seasons.Season:
    key = (group.id, "season", number)
    season: seasons.Season | None = site.busy_boards.get(key)
    if season is None:
        season = site.store.seasons.read(group.id, number, site.now())
        if group.size >= _CROWD:
            site.busy_boards.put(key, season)
    return season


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
def invite_page(
    request: Request, invite: str, site: SiteDep, visitor: VisitorDep, contest: Id | None = None
) -> Response:
    """Looking joins nobody, so a chat's preview of the link does no harm."""
    try:
        group, actor = site.store.groups.invited(invite, visitor.find_id())
    except (NotFoundError, ForbiddenError) as error:
        reason = message("This invite no longer works. Ask for a new one.")
        raise HTTPException(error.status, reason) from None
    onward = f"/contests/{contest}" if contest else f"/groups/{group.id}"
    if allowed(actor, Action.READ):
        return RedirectResponse(site.settings.root + onward, 303)
    return private_page(request, "join.html", group=group, player=visitor.find(), onward=onward)
