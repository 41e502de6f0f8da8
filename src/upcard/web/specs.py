"""Every game's tables as a module for the browser. `js/rules/specs.d.ts` gives its types."""

from collections import Counter
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, get_args

from upcard.locales.languages import SOURCE, Language
from upcard.locales.scripts import as_literal
from upcard.players.evaluator import is_fitted
from upcard.rules import GAMES, Game
from upcard.rules.tables import Accepts, Draw, Lifts, PileRules, Place, Rules, TopCard

NAME = "js/rules/specs.js"

_WORTH_A_NAME = 200
"""In characters. Shorter parts compress better where they stand."""
_TAGGED = (*get_args(Accepts), *get_args(Lifts), *get_args(Draw))


def module(language: Language = SOURCE) -> str:
    titles = as_literal([language.translations.gettext(game.title) for game in GAMES.values()])
    titled = f"entries.map((entry,at)=>({{...entry,title:{titles}[at]}}))"
    plain = f"export const PLAIN_PILE={as_literal(_PLAIN_PILE)};"
    return f"{_entries()}{plain}export default {titled};\n"


@cache
def _entries() -> str:
    return _sharing_parts([_entry(game) for game in GAMES.values()])


def _entry(game: Game) -> dict[str, Any]:
    combinations = game.combinations
    return {
        "name": game.name,
        "family": game.family,
        "daily": game.daily,
        "startsOn": game.starts_on,
        "maxNumber": game.max_number,
        "fitted": all(map(is_fitted, combinations)),
        "choices": game.choices,
        "tables": [_tables(each.rules) for each in combinations],
    }


def _tables(rules: Rules) -> dict[str, Any]:
    """Neighbours that play alike are sent once, with only the fields that a plain pile lacks."""
    piles = [
        [" ".join(pile.name for pile in alike), own]
        for own, alike in groupby(rules.piles, _particular)
    ]
    return {**_plain(rules), "piles": piles, "deal": " ".join(rules.deal)}


def _particular(pile: PileRules) -> dict[str, Any]:
    own = _plain(replace(pile, name=""))
    return {field: value for field, value in own.items() if value != _PLAIN_PILE[field]}


def _plain(value: object) -> Any:
    if is_dataclass(value):
        tag = {"rule": type(value).__name__} if isinstance(value, _TAGGED) else {}
        return tag | {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Place):
        return value._asdict()
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


_PLAIN_PILE = _plain(PileRules("", "column", None, TopCard()))


def _sharing_parts(entries: list[dict[str, Any]]) -> str:
    """A script that defines `entries`, with each long part written once however often it occurs."""
    uses: Counter[str] = Counter()
    written: dict[str, str] = {}
    shared: list[str] = []

    def count(value: object) -> None:
        if isinstance(value, dict | list):
            uses[key := as_literal(value)] += 1
            if uses[key] == 1:
                for part in value.values() if isinstance(value, dict) else value:
                    count(part)

    def write(value: object) -> str:
        key = as_literal(value)
        if key in written or not isinstance(value, dict | list):
            return written.get(key, key)
        if isinstance(value, dict):
            text = "{" + ",".join(f"{_key(k)}:{write(v)}" for k, v in value.items()) + "}"
        else:
            text = "[" + ",".join(map(write, value)) + "]"
        if uses[key] > 1 and len(text) > _WORTH_A_NAME:
            shared.append(f"const _{len(shared)}={text};")
            text = f"_{len(shared) - 1}"
        return written.setdefault(key, text)

    count(entries)
    root = write(entries)
    return f"{''.join(shared)}const entries={root};"


def _key(name: str) -> str:
    return name if name.isidentifier() or name.isdigit() else as_literal(name)
