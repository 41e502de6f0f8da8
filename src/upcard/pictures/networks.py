"""Two small convolutional networks: the finder marks cards' top edges, and the namer reads each.

training/pictures makes their weights, with batch normalisation folded in.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.pictures.views import GREY, Pixels

Floats = NDArray[np.float32]

FOLDER = Path(__file__).with_name("models")
CONTRAST = 64


class Layer(NamedTuple):
    """Three by three, and rectified. One that keeps its input's shape is added to it."""

    channels: int
    stride: int = 1
    dilation: tuple[int, int] = (1, 1)


LAYERS = {
    "finder": (
        Layer(16, 2),
        Layer(32, 2),
        *(Layer(32, 1, dilation) for dilation in ((1, 2), (2, 4), (3, 2), (1, 1))),
    ),
    "namer": (Layer(24, 2), Layer(48, 2), Layer(48), Layer(96, 2), Layer(96)),
}
KINDS, RANKS, SUITS = slice(0, 3), slice(3, 16), slice(16, 20)
"""The namer's outputs."""
NO_CARD, FACE_DOWN, FACE_UP = range(3)


def run_finder(pixels: Pixels) -> Floats:
    """For each half cell: the log odds of an edge, its two offsets, and its log width."""
    weights = _weights("finder")
    cells: Floats = _features("finder", pixels[None])[0] @ weights["head"] + weights["head.bias"]
    rows, columns, _ = cells.shape
    return cells.reshape(rows, columns, 2, 4).swapaxes(1, 2).reshape(2 * rows, columns, 4)


def run_namer(views: Pixels) -> Floats:
    weights = _weights("namer")
    pooled = _features("namer", views).max(axis=(1, 2))
    hidden = np.maximum(pooled @ weights["hidden"] + weights["hidden.bias"], 0)
    logits: Floats = hidden @ weights["head"] + weights["head.bias"]
    return logits


@cache
def _weights(name: str) -> dict[str, Floats]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return {key: stored[key].astype(np.float32) for key in stored}


def _features(name: str, batch: Pixels) -> Floats:
    weights = _weights(name)
    values: Floats = np.divide(batch - np.float32(GREY), CONTRAST, dtype=np.float32)
    for at, layer in enumerate(LAYERS[name]):
        found = np.maximum(_patches(values, layer) @ weights[f"{at}"] + weights[f"{at}.bias"], 0)
        values = values + found if found.shape == values.shape else found
    return values


def _patches(values: Floats, layer: Layer) -> Floats:
    (down, across), step, (_, rows, columns, _) = layer.dilation, layer.stride, values.shape
    padded = np.pad(values, ((0, 0), (down, down), (across, across), (0, 0)))
    corners = ((y * down, x * across) for y in range(3) for x in range(3))
    shifted = [padded[:, y : y + rows : step, x : x + columns : step] for y, x in corners]
    return np.concatenate(shifted, axis=-1)
