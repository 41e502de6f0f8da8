"""What the networks are shown of a picture. Training and reading both cut it here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

CARD_WIDTH = 52
"""In pixels, at which cards are looked for."""
CELL = 4
"""The pixels across and down that one output of the finder stands for. It has two rows."""
VIEW_WIDTH = 80
BANDS = (-0.06, 0.44, 36), (0.44, 1.3, 20)
"""From, to (in card widths) and rows. The index is at the top, so that is seen more finely."""
MARGIN = 0.555
"""From a card's middle to the side of its view."""
GREY = 128


class Edge(NamedTuple):
    """A card's top edge, which shows however the card is covered."""

    x: float
    """Its middle."""
    y: float
    width: float


def view_of(picture: Image.Image, edge: Edge, others: Sequence[Edge]) -> Pixels:
    """One card, greyed out from where another covers it."""
    x, y, width = edge
    below = [each.y for each in others if each.y > y + 1 and abs(each.x - x) < 0.75 * width]
    cover = (min(below, default=np.inf) - y) / width + 0.03
    left, top = int(x - width), int(y - width / 2)
    near = picture.crop((left, top, int(x + width), int(y + 1.5 * width)))
    x, y, bands = x - left, y - top, []
    for start, end, rows in BANDS:
        box = x - MARGIN * width, y + start * width, x + MARGIN * width, y + end * width
        band = np.array(near.resize((VIEW_WIDTH, rows), Image.Resampling.BICUBIC, box))
        band[np.linspace(start, end, rows, endpoint=False) > cover] = GREY
        bands.append(band)
    return np.concatenate(bands)
