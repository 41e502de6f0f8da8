"""Jinja templates, and the names that every one of them can use."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from jinja2.environment import TemplateModule
from markupsafe import Markup

from upcard.coach.rating.scale import scales
from upcard.locales.languages import LANGUAGES, SOURCE, Language
from upcard.pools import PoolFacts, pool_facts
from upcard.practice.lessons import lessons_of, taught
from upcard.rules import ALIASES, GAMES, Game
from upcard.rules.catalogue import FOLDER, operators_folder
from upcard.web.assets import release
from upcard.web.filters import filters_for
from upcard.web.guides import facts, picture, steps
from upcard.web.language import language_of, remember_language
from upcard.web.paths import root_of, site_path
from upcard.web.resource import Resource


class Edition(NamedTuple):
    """All that a fixed page depends on."""

    language: Language = SOURCE
    root: str = ""

    @classmethod
    def of(cls, request: Request) -> "Edition":
        return cls(language_of(request), root_of(request.scope))

    def asset(self, name: str) -> str:
        return self.root + release(self.language).url(name)


def variants(game: Game) -> list[Game]:
    return [other for other in GAMES.values() if other.family == game.family]


def pools() -> dict[str, PoolFacts]:
    """The facts of each game that has a pool."""
    return {name: counted for name in GAMES if (counted := pool_facts(name)).deals}


@cache
def _environment(edition: Edition) -> Environment:
    """One for each language, since Jinja evaluates an imported template, like a guide, once."""

    def guide(game: Game) -> TemplateModule:
        """What a family's guide adds, if it has one: a `tagline`, and macros such as `tips`."""
        return environment.select_template([f"guides/{game.family}.html", no_guide]).module

    @cache
    def module(name: str) -> Markup:
        """A module's script tag, after links that fetch all its imports in one round trip."""
        preload = Markup('<link rel="modulepreload" href="{}">')
        imports = release(edition.language).imports(name)
        tags = [preload.format(edition.asset(imported)) for imported in imports]
        tags.append(Markup('<script type="module" src="{}"></script>').format(edition.asset(name)))
        return Markup("\n").join(tags)

    guides = FileSystemLoader([FOLDER, *filter(None, [operators_folder()])], "utf-8-sig")
    environment = Environment(
        loader=ChoiceLoader([PackageLoader("upcard.web"), PrefixLoader({"guides": guides})]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    no_guide = environment.from_string("")
    environment.install_gettext_translations(  # type: ignore[attr-defined]
        edition.language.translations, newstyle=True
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters.update(filters_for(edition.language))
    environment.globals.update(
        language=edition.language,
        languages=LANGUAGES.values(),
        root=edition.root,
        asset=edition.asset,
        module=module,
        imports_of=release(edition.language).imports,
        variants_of=variants,
        guide_to=guide,
        steps_of=steps.steps,
        summary_of=steps.summary,
        example_of=steps.example,
        picture_of=picture.picture,
        facts_of=facts.facts,
        lessons_of=lessons_of,
        taught=taught,
        remembered=lru_cache(maxsize=1024),
        pools=pools(),
        scales={name: scale._asdict() for name, scale in scales().items()},
        games=GAMES,
        # Each family is shown by the variant that its plain name opens.
        families=[
            game for game in GAMES.values() if ALIASES.get(game.family, game.name) == game.name
        ],
    )
    return environment


def render(request: Request, name: str, status_code: int = 200, **context: Any) -> Response:
    """A page that differs from one request to the next."""
    template = _environment(Edition.of(request)).get_template(name)
    html = template.render(path=site_path(request.scope), **context)
    page = HTMLResponse(html, status_code, {"cache-control": "no-cache"})
    return remember_language(request, page)


def prerender(edition: Edition, path: str, name: str, **context: Any) -> Resource:
    """A page that is the same for all who read its language, for the caller to keep."""
    html = _environment(edition).get_template(name).render(path=path, **context)
    return Resource(html.encode(), "text/html")
