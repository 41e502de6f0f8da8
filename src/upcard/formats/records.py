"""Records: a game, a deal and the moves played so far, as JSON or as a line of plain text."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from upcard.rules import find_game
from upcard.rules.cards import Cards, check_pack, parse_cards
from upcard.rules.errors import UpcardError
from upcard.rules.game import Game, Position
from upcard.rules.notation import Line, split_line

MAX_RECORD_LENGTH = 1_000_000
"""In characters."""
MAX_MOVES = 100_000

# Longer than any deal number, and far shorter than the digits that make `int` slow.
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_PADDING = " \t,;\ufeff\u200b\xa0"
_QUOTES = re.compile("[\"'\u2018\u2019\u201c\u201d]")


class RecordError(UpcardError):
    """A record is unreadable, lacks a part, or is past a limit."""


@dataclass(frozen=True, slots=True)
class Record:
    game: Game
    cards: Cards
    """The game's whole pack, in dealing order."""
    number: int | None = None
    """The deal's number, where the record gave it."""
    moves: Line = ()

    @property
    def start(self) -> Position:
        return self.game.lay_out(self.game, self.cards)

    def play(self) -> Position:
        """The position after the record's moves. Raises `MoveError` at the first bad one."""
        return self.start.replay(self.moves)


def parse_record(fields: Mapping[str, object], game: Game | None = None) -> Record:
    """Read a decoded JSON object. `game` serves where the record names none.

    >>> parse_record({"game": "FreeCell", "number": 1, "moves": "1-a"}).play().count
    1
    """
    name = fields.get("game")
    if isinstance(name, str):
        game = find_game(name)
    elif name is not None or game is None:
        raise RecordError('the record needs a "game", such as "tripeaks"')

    number = None if _is_blank(fields.get("number")) else _number(fields["number"])
    if not _is_blank(fields.get("cards")):
        cards = parse_cards(_words(fields, "cards"))
        check_pack(cards, game.pack)
        if number is not None and cards != game.cards(number):
            raise RecordError(f"the cards are not those of {game.name} deal {number}: give one")
    elif number is not None:
        cards = game.cards(number)
    else:
        raise RecordError('the record needs "cards" or a "number"')

    moves = split_line(_words(fields, "moves"))
    if len(moves) > MAX_MOVES:
        raise RecordError(f"{len(moves):,} moves are past the limit of {MAX_MOVES:,}")
    return Record(game, cards, number, moves)


def read_record(text: str, game: Game | None = None) -> Record:
    """Read one line of a file: a JSON object or, given the game, its cards or a deal number."""
    if len(text) > MAX_RECORD_LENGTH:
        raise RecordError(f"the record is past the limit of {MAX_RECORD_LENGTH:,} characters")
    text = _unwrapped(text)
    if text.startswith("["):
        raise RecordError("a JSON list is not a record: write one object a line")
    if text.startswith("{"):
        return parse_record(_json_object(text), game)
    if game is None:
        raise RecordError("not a JSON record: for plain text, name the game in the command")
    text = _QUOTES.sub(" ", text).strip(_PADDING)
    return parse_record({"number" if _NUMBER.fullmatch(text) else "cards": text}, game)


def is_record(text: str) -> bool:
    """Whether a line holds something to answer: not blank, a comment, or an empty sheet row."""
    if len(text) > MAX_RECORD_LENGTH:
        return True
    text = text.lstrip(_PADDING + '"').rstrip()
    return bool(text) and not text.startswith(("#", "sep="))


def _unwrapped(text: str) -> str:
    """A line without its empty cells, and without a spreadsheet's quotes around JSON."""
    text = text.strip().strip(_PADDING)
    if text.startswith('"{') and text.endswith('}"'):
        return text[1:-1].replace('""', '"')
    return text


def _json_object(text: str) -> Mapping[str, object]:
    try:
        fields: dict[str, object] = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise RecordError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise RecordError("the JSON is nested too deeply or has too long a number") from None
    return fields


def _is_blank(value: object) -> bool:
    """A spreadsheet writes an empty cell as empty text."""
    return value is None or (isinstance(value, str) and not value.strip())


def _number(value: object) -> int:
    """Tools that pass through tables turn 617 into "617" or 617.0."""
    if type(value) is int:
        return value
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise RecordError('"number" must be a whole number')


def _words(fields: Mapping[str, object], key: str) -> str | list[str]:
    value = fields.get(key)
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        return value
    raise RecordError(f'"{key}" must be text, with spaces between the {key}')
