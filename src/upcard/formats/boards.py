"""One position from a whole file, as other solitaire programs write it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from upcard.formats.drawing import DEALING_ORDER, draw
from upcard.formats.records import COMMENTS, Record, RecordError, json_object, parse_record
from upcard.rules import GAMES, DealError, Game, Position
from upcard.rules.cards import KING, RANKS, SUITS, Card, few, parse_card, parse_cards, split_words
from upcard.rules.errors import quote
from upcard.rules.notation import CELLS, HOME, RESERVE, STOCK, WASTE

MAX_BOARD_LENGTH = 100_000
"""In characters."""

Piles = dict[str, list[str]]
"""As in a record, but `h` may hold more than the top cards."""

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_DRAWN_CARD = re.compile(r"\b[2-9ATJQK][CDHS]\b")
_LABEL = re.compile(r"([a-z][a-z ]*?)\s*:(.*)", re.IGNORECASE)
_FOUNDATION = re.compile(r"([CDHS])-(10|[0-9ATJQK])", re.IGNORECASE)
_CELLS = "cells"
_LABELS = {
    **dict.fromkeys(("foundations", "founds"), HOME),
    **dict.fromkeys(("freecells", "free cells", "fc", "cells"), _CELLS),
    **dict.fromkeys(("talon", "stock"), STOCK),
    "waste": WASTE,
    "reserve": RESERVE,
}
_SOLVITAIRE_KEYS = {
    "stock": STOCK,
    "waste": WASTE,
    "hole": WASTE,
    "reserve": RESERVE,
    "cells": _CELLS,
    "foundations": HOME,
}


def read_board(text: str, game: Game) -> Record:
    """The position in a file of any kind that the manual lists, or an `UpcardError`."""
    if len(text) > MAX_BOARD_LENGTH:
        raise RecordError(f"the board is past the limit of {MAX_BOARD_LENGTH:,} characters")
    raw = _COLOURS.sub("", text).replace("\ufeff", "").splitlines()
    raw = [line for line in raw if not line.lstrip(' \t"').startswith(COMMENTS)]
    lines = [line.strip().strip(',;\t"') for line in raw]
    words = "".join("".join(lines).split())
    if not words:
        raise RecordError("the board is empty")
    if words.startswith("{"):
        fields = json_object("\n".join(raw))
        return _solvitaire(fields, game) if "tableau piles" in fields else _own(fields, game)
    if words.isascii() and words.isdigit():
        return parse_record({"cards": _digits(words, game)}, game)
    if DEALING_ORDER.lower() in text.lower():
        return _printed_deal("\n".join(lines).strip(), game)
    if game.engine.covers:
        return parse_record({"cards": " ".join(lines)}, game)
    return _board_text(lines, game)


def _own(fields: Mapping[str, object], game: Game) -> Record:
    record = parse_record(fields, game)
    if record.game.name != game.name:
        raise RecordError(f"the file holds a game of {record.game.name}, not {game.name}")
    return record


def _digits(digits: str, game: Game) -> list[str]:
    """Three for each card, in dealing order: the rank from 01, then the suit from 1."""
    if len(digits) != 3 * len(game.pack):
        raise RecordError(f"{len(digits)} digits instead of {3 * len(game.pack)}, three a card")
    cards = []
    for at in range(0, len(digits), 3):
        rank, suit = int(digits[at : at + 2]), int(digits[at + 2])
        if not (1 <= rank <= KING and 1 <= suit <= len(SUITS)):
            raise RecordError(
                f"card {at // 3 + 1}, {digits[at : at + 3]}, is not a rank from 01 to 13 "
                "and a suit from 1 to 4"
            )
        cards.append(RANKS[rank - 1] + SUITS[suit - 1])
    return cards


def _printed_deal(text: str, game: Game) -> Record:
    table, cards = re.split(DEALING_ORDER, text, maxsplit=1, flags=re.IGNORECASE)
    for other in GAMES.values():
        if other.family != game.family and table.startswith(f"{other.title},"):
            raise RecordError(f"the file holds a deal of {other.name}, not {game.name}")
    record = parse_record({"cards": cards}, game)
    drawn = _DRAWN_CARD.findall(table.upper().replace("10", "T"))
    if drawn and drawn != _DRAWN_CARD.findall(draw(record.start)):
        raise RecordError("the table and the dealing order below it differ: keep only the order")
    return record


def _solvitaire(fields: Mapping[str, Any], game: Game) -> Record:
    """Piles run from bottom to top, and a suit in lower case lies face down."""
    columns = fields["tableau piles"]
    if not isinstance(columns, list):
        raise RecordError('"tableau piles" must be a list of piles')
    piles: Piles = {}
    for key, name in _SOLVITAIRE_KEYS.items():
        piles[name] = piles.get(name, []) + _flat(fields.get(key), key)
    marked = [
        [f"[{card}]" if card[-1].islower() else card for card in _flat(pile, "tableau piles")]
        for pile in columns
    ]
    return _position(game, marked, piles)


def _flat(value: object, key: str, depth: int = 2) -> list[str]:
    if isinstance(value, list) and depth:
        return [card for each in value for card in _flat(each, key, depth - 1)]
    if value is None or isinstance(value, str):
        return list(split_words(value or "-" * (key == _CELLS and value is not None)))
    raise RecordError(f'"{key}" must hold cards, such as ["7H", "10S"]')


def _board_text(lines: Sequence[str], game: Game) -> Record:
    """A line a column, the buried card first, and labelled lines for the other piles."""
    piles: Piles = {}
    columns: list[str] = []
    for line in lines:
        if not (labelled := _LABEL.fullmatch(line)):
            columns.append(line)
            continue
        name = _LABELS.get(labelled[1].lower())
        if name is None or name in piles:
            fault = "is given twice" if name else "is not Foundations, Freecells or Talon"
            raise RecordError(f"the label {quote(labelled[1])} {fault}")
        piles[name] = list(split_words(labelled[2]))
    piles[STOCK] = piles.get(STOCK, [])[::-1]
    piles[HOME] = [card for word in piles.get(HOME, ()) if (card := _foundation_top(word))]
    if game.rules.cleared.name == WASTE:
        piles[WASTE] = piles.get(WASTE, []) + piles.pop(HOME)

    count = game.engine.columns
    columns = _without_spare_blanks(columns, count)
    cards = [list(split_words(line.removeprefix(":").translate(_BRACKETS))) for line in columns]
    sizes = [len(column) for column in cards if column]
    if not any(":" in line for line in columns):
        if sizes == [len(game.pack)]:
            raise RecordError(
                "the whole pack is on one line: write a line a column, "
                "or give it to --file if it is in dealing order"
            )
        if len(sizes) != count and len(sizes) > 2 and set(sizes[:-1]) == {count}:
            raise RecordError(
                f"these look like rows of {count} cards: write a line a column, "
                "or start each line with : if they are columns"
            )
    return _position(game, cards, piles)


_BRACKETS = str.maketrans("<>", "[]")


def _foundation_top(word: str) -> str | None:
    match = _FOUNDATION.fullmatch(word)
    if match is None:
        return word
    return None if match[2] == "0" else match[2].replace("1", "A", match[2] == "1") + match[1]


def _without_spare_blanks(lines: list[str], count: int) -> list[str]:
    """A blank line is an empty column, as far as the game has columns for them."""
    kept = list(lines)
    while kept and not kept[-1]:
        kept.pop()
    while len(kept) > count and "" in kept:
        kept.remove("")
    return kept


def _position(game: Game, columns: list[list[str]], others: Piles) -> Record:
    rules, count, free = game.rules, game.engine.columns, len(game.engine.cells)
    if len(columns) > count:
        raise RecordError(f"{len(columns)} columns, but {game.name} has {count}")
    cells = others.pop(_CELLS, [])
    if len(cells) > free:
        cells = [card for card in cells if card != "-"]
    if len(cells) > free:
        advice = ": add --option cells=N" if "cells" in game.choices else ""
        raise RecordError(f"{len(cells)} cards in cells, but {game.key} has {free}{advice}")
    home = parse_cards(others.pop(HOME, ()))
    piles = {str(at): pile for at, pile in enumerate(_faces(game, columns), 1)}
    piles |= {name: [card] for name, card in zip(CELLS, cells, strict=False) if card != "-"}
    piles |= {name: pile for name, pile in others.items() if pile}
    if rules.cleared.holds != "suit":
        return Record(game.position(piles))
    if not rules.deals_base:
        return Record(_with_home(game, piles, home, None))

    found, fault = [], None
    for base in RANKS:
        try:
            found.append(_with_home(game, piles, home, base))
        except DealError as error:
            fault = fault if fault and base not in {card[0] for card in home[:1]} else error
    if len(found) != 1:
        raise fault if fault and not found else RecordError("the lowest rank is not clear")
    return Record(found[0])


def _faces(game: Game, columns: list[list[str]]) -> list[list[str]]:
    """A game with no face-down cards has none, and an unmarked opening has those of the deal."""
    face_down = [column.face_down for column in game.rules.piles_of("column")]
    plain = [[card.strip("[]") for card in column] for column in columns]
    dealt = [len(pile) for pile in game.engine.dealt[: len(face_down)]]
    if any(face_down) and plain == columns and list(map(len, columns)) == dealt:
        return [
            [f"[{card}]" if at < hidden else card for at, card in enumerate(column)]
            for column, hidden in zip(columns, face_down, strict=True)
        ]
    return columns if any(face_down) else plain


def _with_home(game: Game, piles: Piles, home: Sequence[Card], base: str | None) -> Position:
    """These files list what is home, so a card that is nowhere is a fault."""
    lowest = RANKS.index(base or "A") + 1
    beneath = Counter(
        parse_card(RANKS[card.rank - 2] + card.suit)
        for card in home
        if card.rank not in (0, lowest)
    )
    tops = list((Counter(home) - beneath).elements())
    position = game.position({**piles, HOME: tops}, base=base)
    if not tops and any(position.heights):
        at_home = [pile.cards for name, pile in position.piles().items() if name.startswith(HOME)]
        missing = few([card for cards in at_home for card in cards])
        raise DealError(f"missing {missing}: neither in a pile nor listed as home")
    return position
