"""Finding every message in the source, and bringing a catalogue into line with them."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import write_po
from rjsmin import jsmin

from upcard.locales import scripts
from upcard.locales.languages import Language
from upcard.rules import GAMES

_PACKAGE = Path(__file__).parents[1]
_PYTHON_KEYWORDS = {"message": None, "plural_message": (1, 2)}
_JINJA_OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
_COMMENT_TAGS = ["Translators:"]

_Found = tuple[str | tuple[str, ...], list[str]]
"""A message, and the comments for its translators."""


def extract() -> Catalog:
    """Every message, in the order of the source: titles, pages, guides, scripts, then Python."""
    found = Catalog(project="Upcard")
    for game in (game for game in GAMES.values() if game.ships):
        for title in filter(None, (game.family_title, game.variant, game.title)):
            found.add(title, locations=[(f"games/{game.family}.toml", 0)])
    for pattern, read in (
        ("web/templates/**/*.html", _in_template),
        ("games/*.html", _in_template),
        ("client/js/**/*.js", _in_script),
        ("**/*.py", _in_python),
    ):
        for path in sorted(_PACKAGE.glob(pattern)):
            place = (path.relative_to(_PACKAGE).as_posix(), 0)
            for text, comments in read(path):
                found.add(text, locations=[place], auto_comments=comments)
    return found


def _in_template(path: Path) -> Iterator[_Found]:
    method = "jinja2.ext:babel_extract"
    found = extract_from_file(method, path, DEFAULT_KEYWORDS, _COMMENT_TAGS, _JINJA_OPTIONS, True)
    return ((text, comments) for _, text, comments, _ in found)


def _in_script(path: Path) -> Iterator[_Found]:
    return ((text, []) for text in scripts.messages_in(jsmin(path.read_text("utf-8"))))


def _in_python(path: Path) -> Iterator[_Found]:
    if b"message(" in path.read_bytes():
        found = extract_from_file("python", path, _PYTHON_KEYWORDS, _COMMENT_TAGS, None, True)
        yield from ((text, comments) for _, text, comments, _ in found)


def updated(language: Language, source: Catalog) -> Catalog:
    """A message whose English has changed a little keeps its translation, marked as fuzzy."""
    catalogue = language.read_catalogue()
    catalogue.update(source, update_creation_date=False)
    return catalogue


def save(language: Language, catalogue: Catalog) -> None:
    with language.path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
