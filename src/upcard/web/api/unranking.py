"""Help with a daily, from the coach or from a replay, keeps its later wins off the boards."""

from collections.abc import Sequence

from upcard.contests.errors import ConflictError
from upcard.contests.played import Help
from upcard.rules import GAMES
from upcard.store.attempts import OpenDaily
from upcard.web.site import Site
from upcard.web.visitor import Visitor


def note_help(
    site: Site, visitor: Visitor, dailies: Sequence[OpenDaily], help: Help, *, keep_ranked: bool
) -> None:
    """Call it before the help is given. With `keep_ranked` it refuses, if a rank is at stake."""
    at_stake = list(dict.fromkeys(daily.game for daily in dailies if daily.can_rank))
    if at_stake and keep_ranked:
        titles = " and ".join(GAMES[game].title for game in at_stake)
        detail = f"this is the daily deal of {titles}: after help, your result is not ranked"
        raise ConflictError(detail, "would_unrank", games=at_stake)
    for daily in dailies:
        site.store.attempts.note_help(visitor.require().id, daily.game, daily.day, help)
