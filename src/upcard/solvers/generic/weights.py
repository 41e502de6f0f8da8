"""The weights of the cost's terms, for each style of game. They never change a verdict.

A style follows from the rules, so a new game gets the weights of those that it is most like.
`training/costs.py` tunes them.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from upcard.rules.tables import Build, FaceUpCards, Partner, Rules
from upcard.solvers.generic.cost import WEIGHTS
from upcard.solvers.generic.encoding import Record

FILE = Path(__file__).with_name("weights.json")


def style_of(rules: Rules) -> str:
    column, build = rules.tableau, rules.tableau.accepts
    if not isinstance(build, Build):
        return "pairs" if isinstance(build, Partner) else "streaks"
    any_group = isinstance(column.lifts, FaceUpCards)
    if column.sheds_runs:
        return "runs, any group" if any_group else "runs"
    if rules.draw is None:
        if any_group:
            return "any group"
        return "cells, in suit" if build.link == "suit" else "cells"
    if rules.redeals is None:
        return "stock, unlimited"
    return "stock, in suit" if build.link == "suit" else "stock, limited"


def as_weights(values: dict[str, int]) -> Record:
    return np.array([tuple(values.get(name, 0) for name in WEIGHTS.names or ())], WEIGHTS)[0]


@cache
def weights_for(rules: Rules, file: Path = FILE) -> Record:
    return as_weights(json.loads(file.read_bytes())[style_of(rules)])
