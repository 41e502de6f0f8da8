"""Measure what each lesson is worth: python training/lessons.py [DEALS]

The same pupils play the same deals with a principle and without it. The principles were tuned on
deals above 5,000,000.
"""

import json
import sys
from functools import cache

import numpy as np

from upcard.practice.lessons import LESSONS, WORTH, Worth
from upcard.practice.pupils import principles, with_and_without
from upcard.rules import Game


@cache
def results(game: Game, deals: int) -> np.ndarray:
    return np.array([with_and_without(game, number) for number in range(1, deals + 1)], float)


def measure(game: Game, code: str, deals: int) -> Worth:
    knowing, unknowing = results(game, deals)[:, principles(game).index(code)].T
    error = (knowing - unknowing).std() / deals**0.5
    return Worth(*(round(each, 4) for each in (knowing.mean(), unknowing.mean(), error)), deals)


def main(deals: int = 16_000) -> None:
    worths = {
        family: {
            each.code: measure(each.games(family)[0], each.code, deals)._asdict() for each in own
        }
        for family, own in LESSONS.items()
    }
    WORTH.write_text(json.dumps(worths, indent=2) + "\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
