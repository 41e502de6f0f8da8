"""The pages of contests: challenging a friend, a lobby and standings, and a big screen."""

from collections.abc import Callable

from babel.dates import format_timedelta
from fastapi import APIRouter, Request, Response

from upcard.contests.access import Action, allowed
from upcard.contests.contest import Phase
from upcard.rules import GAMES
from upcard.web import lanes, rates, templating
from upcard.web.addresses import origin_for_code
from upcard.web.api.shapes import PAGE_SIZE, PathId
from upcard.web.api.standings import Summary, standings
from upcard.web.language import language_of
from upcard.web.pages.private import PageNumber, Pager, members_only, private_page
from upcard.web.qr import qr_code
from upcard.web.site import Site, SiteDep
from upcard.web.visitor import Visitor, VisitorDep

_SCREEN_ROWS = 60
"""More could not be read from across a room."""

router = APIRouter(dependencies=[rates.polls])


def time_left(request: Request, now: float) -> Callable[[Summary], str]:
    """For a template: how long until a contest starts or else closes, roughly."""
    locale = language_of(request).locale

    def words(contest: Summary) -> str:
        until = contest.opens if contest.phase is Phase.LOBBY else contest.closes
        return format_timedelta(round(until / 1000 - now), "minute", threshold=1.5, locale=locale)

    return words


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
    return _page(request, "contest.html", contest_id, site, visitor, PAGE_SIZE, Pager.offset(page))


@router.api_route("/contests/{id}/screen", methods=["GET", "HEAD"])
@lanes.reads.route
@members_only
def screen_page(
    request: Request, contest_id: PathId, site: SiteDep, visitor: VisitorDep
) -> Response:
    return _page(request, "screen.html", contest_id, site, visitor, _SCREEN_ROWS, 0)


def _page(
    request: Request,
    template: str,
    contest_id: str,
    site: Site,
    visitor: Visitor,
    limit: int,
    offset: int,
) -> Response:
    """It holds the first answer of its stream, and its script shows that as it does the next."""
    store, player_id, now = site.store, visitor.find_id(), site.now()
    contest, actor = store.contests.read(contest_id, player_id, now)
    board = standings(site, contest, actor, now, limit, offset)
    group = store.groups.read(contest.group_id, player_id)[0] if contest.group_id else None
    # The owner's code also lets in a newcomer. Nobody else may know the invite.
    invites = group and allowed(actor, Action.MANAGE)
    path = f"/contests/{contest.id}"
    if group and invites:
        path = f"/join/{group.invite}?contest={contest.id}"
    origin = origin_for_code(request, site.settings)
    return private_page(
        request,
        template,
        contest=board,
        first_answer=board.model_dump_json(),
        limit=limit,
        offset=offset,
        group=group,
        player=visitor.find(),
        earlier_name=lambda: store.entrants.name_before(contest.id, player_id),
        may_run=allowed(actor, Action.RUN_CONTEST, contest),
        has_coach=site.settings.contest_coach or board.coach.finished,
        replays=contest.replays,
        invites=invites,
        path_to_share=path,
        qr_code=lambda: qr_code(origin + site.settings.root + path),
    )
