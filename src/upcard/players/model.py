"""All that a player has learnt of a game, in one file: `models/PLAYER/GAME.npz`.

`training/train.py` makes it. A game's options share its model as long as they share its player.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.players.interface import Estimate
from upcard.players.odds import KNOTS, along
from upcard.rules import Game

if TYPE_CHECKING:
    from upcard.kernels.network import Floats

FOLDER = Path(__file__).with_name("models")


@dataclass(frozen=True, slots=True)
class Fit:
    """How the player's own estimates turned out. The default leaves them as they are."""

    games: int = 0
    """How many games at full effort it rests on."""
    full: Sequence[float] = KNOTS
    """The curve for a plan's chance at full effort."""
    light: Sequence[float] = KNOTS
    """The curve for every other estimate, fitted at the effort of a review."""
    error: float = 0.25
    """The standard error of a light estimate in log-odds, beyond that of any sampling."""
    probes: Sequence[float] = ()
    """What the player said of some fixed positions. If it now says otherwise, the fit is stale."""


@dataclass(frozen=True, slots=True, eq=False)
class Model:
    weights: Floats
    """Their meaning is the player's. Empty where it has learnt nothing."""
    version: int = 0
    """How many times better weights have been found."""
    fit: Fit = field(default_factory=Fit)

    def chance(self, raw: float, effort: float) -> float:
        """How often the player wins where its own estimate is `raw`."""
        return along(self.fit.full if effort >= 1 else self.fit.light, raw)

    def estimate(self, raw: Estimate) -> Estimate:
        chance, curve = raw.chance, self.fit.light
        error = math.hypot(raw.error, self.fit.error * chance * (1 - chance))
        low, high = (along(curve, min(max(chance + step, 0), 1)) for step in (-error, error))
        return Estimate(along(curve, chance), (high - low) / 2)


@cache
def load_model(player: str, game: Game) -> Model:
    """A game that has no model borrows the weights of a specialised player's, but not its fit."""
    import numpy as np  # Only here and below, so that a command's help does not wait for it.

    if (path := model_path(player, game)).exists() and game.ships:
        return read_model(path)
    others = sorted(path.parent.glob("*.npz")) if player != "generic" else []
    if not others:
        return Model(np.zeros(0, np.float32))
    return replace(read_model(others[-1]), fit=Fit())


def model_path(player: str, game: Game) -> Path:
    return FOLDER / player / f"{game.name}.npz"


def read_model(path: Path) -> Model:
    import numpy as np

    with np.load(path) as file:
        fit = Fit(**json.loads(file["fit"].item()))
        return Model(file["weights"].astype(np.float32), int(file["version"]), fit)


def write_model(path: Path, model: Model) -> None:
    """The weights keep half their precision, which no player has missed."""
    import numpy as np

    path.parent.mkdir(parents=True, exist_ok=True)
    fit = np.bytes_(json.dumps(asdict(model.fit)))
    np.savez(path, weights=model.weights.astype(np.float16), version=model.version, fit=fit)
    load_model.cache_clear()
