"""Every game, read from the rules files in `upcard/games`."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from upcard.rules.errors import UnknownGameError, quote
from upcard.rules.game import Game
from upcard.rules.options import Option

FOLDER = Path(__file__).parents[1] / "games"


def read_games(family: str, file: Mapping[str, Any]) -> Iterator[Game]:
    """The games of one decoded rules file: each of its variants, or the file itself."""
    for name, changes in file.get("variants", {family: {}}).items():
        data = _merged(file, changes)
        for key in ("order", "variants", "default_variant"):
            data.pop(key, None)
        offered = {key: Option(**each) for key, each in data.pop("options", {}).items()}
        facts = {key: data.pop(key) for key in ("variant", "daily", "starts_on") if key in data}
        title = data.pop("title")
        yield Game(
            name=name, family=family, family_title=title, data=data, offered=offered, **facts
        )


def _merged(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **table,
        **{
            key: _merged(table.get(key, {}), value) if isinstance(value, dict) else value
            for key, value in changes.items()
        },
    }


_FILES = sorted(
    ((path.stem, tomllib.loads(path.read_text("utf-8"))) for path in FOLDER.glob("*.toml")),
    key=lambda named: (named[1]["order"], named[0]),
)
GAMES: Mapping[str, Game] = MappingProxyType(
    {game.name: game for family, file in _FILES for game in read_games(family, file)}
)
ALIASES: Mapping[str, str] = MappingProxyType(
    {family: file["default_variant"] for family, file in _FILES if "variants" in file}
)
DAILY_GAMES: Mapping[str, Game] = MappingProxyType(
    {name: game for name, game in GAMES.items() if game.daily}
)


def find_game(game: str | Game, options: Mapping[str, object] | None = None) -> Game:
    """A game by its name or alias, in any letter case, with these options."""
    if isinstance(game, str):
        name = game.strip().lower()
        found = GAMES.get(ALIASES.get(name, name))
        if found is None:
            raise UnknownGameError(f"unknown game {quote(game)}: choose from {', '.join(GAMES)}")
        game = found
    return game.with_options(options) if options else game
