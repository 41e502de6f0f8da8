"""Every game, read from the rules files in `upcard/games`."""

import copyreg
import tomllib
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from pathlib import Path
from types import MappingProxyType
from typing import Any

from upcard.rules.compiler import check
from upcard.rules.errors import UnknownGameError, quote
from upcard.rules.game import Game, spec_with
from upcard.rules.options import value_text
from upcard.rules.schema import RulesFileError, read_table
from upcard.rules.spec import RulesFile

FOLDER = Path(__file__).parents[1] / "games"
MOST_COMBINATIONS = 256
"""Of one game's options. Each is checked on loading, and the browser is sent its tables."""


def read_games(family: str, text: str) -> list[Game]:
    """The games of one rules file: each of its variants, or the file itself.

    Raises `RulesFileError`, naming the file, the key and what it could be.
    """
    try:
        return list(_games(family, tomllib.loads(text)))
    except (RulesFileError, tomllib.TOMLDecodeError) as error:
        raise RulesFileError(f"{family}.toml: {error}") from None


def _games(family: str, file: Mapping[str, Any]) -> Iterator[Game]:
    whole = read_table(RulesFile, file)
    default = whole.default_variant or next(iter(whole.variants), family)
    if default not in (whole.variants or [family]):
        raise RulesFileError(
            f"default_variant cannot be {quote(default)}: choose from {', '.join(whole.variants)}"
        )
    for name, changes in (whole.variants or {family: {}}).items():
        data = _merged(file, changes)
        try:
            own = read_table(RulesFile, data) if changes else whole
            _check_with_options(own, data)
        except RulesFileError as error:
            raise RulesFileError(f"in variants.{name}, " * bool(changes) + str(error)) from None
        yield Game(
            name=name,
            family=family,
            family_title=own.title,
            variant=own.variant,
            leads_family=name == default,
            order=own.order,
            daily=own.daily,
            starts_on=own.starts_on,
            offered=own.options,
            _data=data,
        )


def _check_with_options(file: RulesFile, data: Mapping[str, Any]) -> None:
    check(file)
    for name, option in file.options.items():
        if len(set(map(value_text, option.values))) < max(2, len(option.values)):
            raise RulesFileError(f"options.{name}.values needs two or more, each given once")
    if prod(len(option.values) for option in file.options.values()) > MOST_COMBINATIONS:
        raise RulesFileError(f"options make more than {MOST_COMBINATIONS} combinations")
    for values in product(*([None, *option.values[1:]] for option in file.options.values())):
        chosen = {
            key: each for key, each in zip(file.options, values, strict=True) if each is not None
        }
        try:
            if chosen:
                check(spec_with(data, file.options, chosen))
        except RulesFileError as error:
            named = " and ".join(f"options.{key} = {value_text(chosen[key])}" for key in chosen)
            raise RulesFileError(f"with {named}, {error}") from None


def _merged(table: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(table)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(table.get(key), dict)
        merged[key] = _merged(table[key], value) if both_tables else value
    return merged


_SHIPPED = [
    game
    for path in sorted(FOLDER.glob("*.toml"))
    for game in read_games(path.stem, path.read_text("utf-8"))
]
GAMES: Mapping[str, Game] = MappingProxyType(
    {game.name: game for game in sorted(_SHIPPED, key=lambda game: game.order)}
)
ALIASES: Mapping[str, str] = MappingProxyType(
    {game.family: name for name, game in GAMES.items() if game.leads_family and name != game.family}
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


# Games compare by identity, so another process must find its own copy by name.
copyreg.pickle(Game, lambda game: (find_game, (game.name, dict(game.options))))
