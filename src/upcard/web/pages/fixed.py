"""The pages that are the same for every player, each rendered once in a language."""

from functools import cache

from fastapi import APIRouter, Request, Response
from starlette.convertors import StringConvertor, register_url_convertor

from upcard.locales import Message, message
from upcard.rules import ALIASES, GAMES, game_named
from upcard.web import resource, templating
from upcard.web.language import remember_language
from upcard.web.resource import Resource
from upcard.web.templating import Edition

_TEMPLATES = {
    "/": "home.html",
    "/games": "games.html",
    "/how-to-play": "how-to-play.html",
    "/about": "about.html",
    "/stats": "stats.html",
    "/devices": "devices.html",
    "/practice": "practice.html",
    "/solve": "solve.html",
    "/offline": "offline.html",
}
GENERAL_PATHS = tuple(_TEMPLATES)
PATHS = (*GENERAL_PATHS, *(f"/{name}" for name in GAMES))


class _GameName(StringConvertor):
    """Matches games alone, so that `/GAME` hides no other route."""

    regex = f"(?ai:{'|'.join([*GAMES, *ALIASES])})"


register_url_convertor("game", _GameName())
router = APIRouter(include_in_schema=False)


@cache
def page(path: str, edition: Edition) -> Resource:
    """The page at one of `PATHS`."""
    if path in _TEMPLATES:
        return templating.prerender(edition, path, _TEMPLATES[path])
    game = GAMES[path.removeprefix("/")]
    return templating.prerender(
        edition, path, "game.html", game=game, variants=templating.variants(game)
    )


def error_page(request: Request, status: int, reason: Message | None = None) -> Response:
    return templating.render(request, "error.html", status, status=status, reason=reason)


async def _respond(request: Request, path: str) -> Response:
    return remember_language(
        request, await resource.serve(request, page, path, Edition.of(request))
    )


def _add_page(path: str) -> None:
    async def serve(request: Request) -> Response:
        return await _respond(request, path)

    router.add_route(path, serve, ["GET"], include_in_schema=False)


async def _game_page(request: Request) -> Response:
    """Every deal shares its game's page: the table reads the number from the address."""
    game = game_named(request.path_params["game"])
    number = request.path_params.get("number", "1")
    if not _is_number(number, game.max_number):
        reason = message("Deals have whole numbers from 1 to {last}.", last=game.max_number)
        return templating.render(request, "error.html", 404, status=404, reason=reason, game=game)
    return await _respond(request, f"/{game.name}")


def _is_number(text: str, highest: int) -> bool:
    short = len(text) <= len(str(highest))
    return short and text.isascii() and text.isdigit() and 1 <= int(text) <= highest


for _path in _TEMPLATES:
    _add_page(_path)
for _path in ("/{game:game}", "/{game:game}/{number}"):
    router.add_route(_path, _game_page, ["GET"], include_in_schema=False)
