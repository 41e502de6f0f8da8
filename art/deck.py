"""Compose the deck's sprite from the drawings beside this file: `python art/deck.py`.

A table shows up to 104 cards through `<use>`, which copies every element that it reaches. So each
card's pips are merged into one path here, and nothing relies on fonts, styles or paint servers.
"""

import math
import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

HERE = Path(__file__).parent
SPRITE = HERE.parent / "src/upcard/client/deck.svg"

# Outlines 100 units tall around the origin, in relative commands so that scaling is multiplying.
SUITS = {
    "C": "m0 -49c19 0 29 20 19 36c15 -6 30 5 30 21c0 23 -31 31 -44 11c1 14 5 23 14 30l-38 0"
    "c9 -7 13 -16 14 -30c-13 20 -44 12 -44 -11c0 -16 15 -27 30 -21c-10 -16 0 -36 19 -36z",
    "D": "m0 -50c12 18 25 35 41 50c-16 15 -29 32 -41 50c-12 -18 -25 -35 -41 -50"
    "c16 -15 29 -32 41 -50z",
    "H": "m0 -26c9 -29 48 -25 48 7c0 25 -32 41 -48 67c-16 -26 -48 -42 -48 -67c0 -32 39 -36 48 -7z",
    "S": "m0 -50c15 23 45 36 45 60c0 23 -29 29 -41 11c1 13 5 21 14 28l-36 0c9 -7 13 -15 14 -28"
    "c-12 18 -41 12 -41 -11c0 -24 30 -37 45 -60z",
}

# The centre lines of strokes, 21 units tall.
RANKS = {
    "A": "M0 21 8.5 0 17 21M3 15.5h11",
    "2": "M1 5.5C1.5-1.8 15.5-1.8 15.5 6c0 5.5-8 8-14.5 15h15",
    "3": "M1.5 0H15L7.5 8c11.5-.5 11 13.2.5 13.2q-5 0-7.2-3.5",
    "4": "M13 21V0L0 15.5h17",
    "5": "M14.5 0H3L2 9.5c6-3.8 14-1 14 5.2 0 7.8-12 8.5-15.2 3.3",
    "6": "M13 0C5 .5 1 6 1 14.5a7.5 6.7 0 0 0 15 0 7.5 6.5 0 0 0-15 0",
    "7": "M.5 0H16L6 21",
    "8": "M8.5 9.7a6.3 5 0 1 1 .1 0 7.6 5.8 0 1 1-.2 0",
    "9": "M4 21c8-.5 12-6 12-14.5a7.5 6.7 0 0 0-15 0 7.5 6.5 0 0 0 15 0",
    "T": "M-.5 3 3.5 0v21M12 8.5c0-11.5 15-11.5 15 0v4c0 11.5-15 11.5-15 0z",
    "J": "M6 0h8.5v14c0 9.5-13 9.5-13.5 1.5",
    "Q": "M-.5 10.4a9 10.6 0 0 1 18 0 9 10.6 0 0 1-18 0M10 14l8 7.5",
    "K": "M1.5 0v21M15.5 0 2 13M7 8.5 16.5 21",
}


def _sides(*rows: float) -> list[tuple[float, float]]:
    return [(column, row) for row in rows for column in (-1, 1)]


# Each pip's column and row, from -1 to 1.
PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -0.8), (0, 0.8)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _sides(-0.85, 0.85),
    "5": [*_sides(-1, 1), (0, 0)],
    "6": _sides(-1, 0, 1),
    "7": [*_sides(-1, 0, 1), (0, -0.5)],
    "8": [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "T": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


def pip(suit: str, x: float, y: float, size: float) -> str:
    """Path data for a suit's sign centred on a point. A negative size turns it upside down."""
    outline = re.sub(r"-?\d+", lambda n: f"{round(int(n[0]) * size / 100, 1):g}", SUITS[suit])
    return f"M{x:g} {round(y, 1):g}{outline}".replace(" -", "-")


def pips(rank: str, suit: str) -> str:
    places = PIPS[rank]
    size, reach = (20, 33) if len(places) > 8 else (23, 31) if len(places) > 4 else (26, 30)
    return "".join(
        pip(suit, 50 + 24 * column, 85.5 + reach * row, -size if row > 0 else size)
        for column, row in places
    )


def polar(radius: float, degrees: float) -> str:
    """The point at a bearing from the origin, clockwise from straight up."""
    angle = math.radians(degrees)
    x, y = (round(radius * part, 1) + 0.0 for part in (math.sin(angle), -math.cos(angle)))
    return f"{x:g} {y:g}"


def compose() -> str:
    drawings = Environment(loader=FileSystemLoader(HERE), undefined=StrictUndefined)
    drawings.globals.update(SUITS=SUITS, RANKS=RANKS, pip=pip, pips=pips, polar=polar)
    sprite = drawings.get_template("deck.svg.jinja").render()
    return re.sub(r">\s+<", "><", " ".join(sprite.split())) + "\n"


if __name__ == "__main__":
    SPRITE.write_bytes(compose().encode())
