"""An operator's own games are checked before the site starts, so that a fault is one message."""

from upcard.rules import Game
from upcard.rules.catalogue import SUFFIX, operators_games
from upcard.rules.schema import RulesFileError

RESERVED = """
    about api challenge contests daily devices games groups healthz how-to-play join offline pair
    practice solve static stats
"""
"""The first parts of the site's other addresses."""


def check_own_games() -> None:
    """Raises an `UpcardError` that names the file."""
    for game in operators_games():
        if taken := {game.name, game.family}.intersection(RESERVED.split()):
            raise RulesFileError(
                f"{game.family}{SUFFIX}: the site has a page /{min(taken)}: rename it"
            )
        _check_playable(game)


def _check_playable(game: Game) -> None:
    # Slow to import, and most sites have no games of their own.
    from jinja2 import TemplateError

    from upcard.pools import load_pool
    from upcard.solvers.generic.encoder import check_supported
    from upcard.web.pages.fixed import page
    from upcard.web.templating import Edition

    for each in game.combinations:
        check_supported(each)
    load_pool(game)
    try:
        page(f"/{game.name}", Edition())
    except TemplateError as error:
        raise RulesFileError(f"{game.family}.html: {error}") from None
