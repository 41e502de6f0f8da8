"""The weights of the cost's terms, for each style of game. They never change a verdict.

A style follows from the rules, so a new game gets the weights of those that it is most like.
`training/generic.py` tunes them.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from upcard.rules.spec import Rules
from upcard.solvers.generic.cost import WEIGHTS
from upcard.solvers.generic.encoding import Record

FILE = Path(__file__).with_name("weights.json")


def style_of(rules: Rules) -> str:
    kind, tableau = rules.foundations.kind, rules.tableau
    if tableau.build == "none":
        return "pairs" if kind == "pairs" else "streaks"
    if kind == "runs":
        return "runs, any group" if tableau.group == "any" else "runs"
    if rules.stock is None:
        if tableau.group == "any":
            return "any group"
        return "cells, in suit" if tableau.build == "suit" else "cells"
    if rules.stock.redeals == "unlimited":
        return "stock, unlimited"
    return "stock, in suit" if tableau.build == "suit" else "stock, limited"


def as_weights(values: dict[str, int]) -> Record:
    return np.array([tuple(values.get(name, 0) for name in WEIGHTS.names or ())], WEIGHTS)[0]


@cache
def weights_for(rules: Rules, file: Path = FILE) -> Record:
    return as_weights(json.loads(file.read_bytes())[style_of(rules)])
