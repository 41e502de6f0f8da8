"""Jinja templates, and the names that every one of them can use."""

from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from jinja2.environment import TemplateModule
from markupsafe import Markup

from upcard.pools import pool_facts
from upcard.rules import ALIASES, GAMES, Game
from upcard.web.assets import release
from upcard.web.resource import Resource


def variants(game: Game) -> list[Game]:
    return [other for other in GAMES.values() if other.family == game.family]


def _guide(game: Game) -> TemplateModule:
    """A family's text: `tagline`, `variants`, `related`, and macros such as `rules` and `tips`."""
    return _environment.get_template(f"{game.family}.html").module


def _asset(name: str) -> str:
    return release().url(name)


def _module(name: str) -> Markup:
    """A module's script tag, after links that fetch all its imports in one round trip."""
    preload = Markup('<link rel="modulepreload" href="{}">')
    tags = [preload.format(_asset(imported)) for imported in release().imports(name)]
    tags.append(Markup('<script type="module" src="{}"></script>').format(_asset(name)))
    return Markup("\n").join(tags)


_environment = Environment(
    loader=ChoiceLoader([PackageLoader("upcard.web"), PackageLoader("upcard", "games")]),
    extensions=["jinja2.ext.i18n"],
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.install_null_translations(newstyle=True)  # type: ignore[attr-defined]
_environment.policies["ext.i18n.trimmed"] = True
_environment.filters["thousands"] = "{:,}".format
_environment.globals.update(
    root="",
    asset=_asset,
    module=_module,
    variants_of=variants,
    guide_to=_guide,
    pool_facts=pool_facts,
    games=GAMES,
    # Each family is shown by the variant that its plain name opens.
    families=[game for game in GAMES.values() if ALIASES.get(game.family, game.name) == game.name],
)


def render(request: Request, name: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """A page that differs from one request to the next."""
    html = _environment.get_template(name).render(path=request.url.path, **context)
    return HTMLResponse(html, status_code, {"cache-control": "no-cache"})


def prerender(path: str, name: str, **context: Any) -> Resource:
    """A page that is the same for everyone, for the caller to keep."""
    html = _environment.get_template(name).render(path=path, **context)
    return Resource(html.encode(), "text/html")
