"""The rules files as a module for the browser's engine. `js/rules/specs.d.ts` gives its types."""

from dataclasses import asdict
from functools import reduce
from typing import Any

from upcard.locales.languages import SOURCE, Language
from upcard.locales.scripts import as_literal
from upcard.rules import GAMES, Game

NAME = "js/rules/specs.js"


def module(language: Language = SOURCE) -> str:
    entries = [_entry(game, language) for game in GAMES.values()]
    return f"export default {as_literal(entries)};\n"


def _entry(game: Game, language: Language) -> dict[str, Any]:
    options = {
        name: {
            "sets": option.sets,
            "values": option.values,
            "means": [
                reduce(dict.__getitem__, option.sets.split("."), _spec(changed))
                for changed in (game.with_options({name: value}) for value in option.values[1:])
            ],
        }
        for name, option in game.offered.items()
    }
    return {
        "name": game.name,
        "family": game.family,
        "title": language.translations.gettext(game.title),
        "daily": game.daily,
        "startsOn": game.starts_on,
        "maxNumber": game.max_number,
        "spec": _spec(game),
        "options": options,
    }


def _spec(game: Game) -> dict[str, Any]:
    spec = asdict(game.rules)
    spec["tableau"]["places"] = [place._asdict() for place in game.rules.tableau.places]
    return spec
