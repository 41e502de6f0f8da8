"""Fitting a model's curves and its error to how the player's games really end."""

import pickle
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from starts import left_by_people, opening

from upcard import Game, Observation, Position
from upcard.players.interface import LIGHT
from upcard.players.model import Fit
from upcard.players.odds import KNOTS, to_log_odds
from upcard.players.probes import probe
from upcard.players.registry import player_for

STIFFNESS = 12.0
"""How strongly a curve is held straight, against the evidence of one game."""
LOYALTY = 1.0
"""How strongly a curve is held to the one fitted before it."""
FLATTEST = 0.05
TRACE = 0.95
"""A result is blended with the chances that led to it, which takes out much of its luck."""
OUTCOMES = 8
LEAST_ERROR = 0.1
"""A smaller one cannot be told from none by so few outcomes."""


class Forecast(NamedTuple):
    full: float
    light: float


class Played(NamedTuple):
    strayed: bool
    """Whether it began where a simulated person stood."""
    forecasts: list[Forecast]
    won: bool


def fit(games: Sequence[Game], count: int, last: Fit, journal: Path) -> Fit:
    played = list(islice(_journalled(games, journal), count))
    full, light = (fit_curve(played, name, getattr(last, name)) for name in Forecast._fields)
    return Fit(count, full, light, last.error, probe(games[0]))


def play(position: Position, strayed: bool) -> Played:
    forecasts = []
    while not position.won:
        observation = Observation(position)
        player = player_for(seen := observation.position)
        line, chance = player.plan(observation, 1.0)
        forecasts.append(Forecast(chance, player.value(seen, LIGHT)))
        if not line:
            break
        position = position.replay(line)
    return Played(strayed, forecasts, position.won)


def _journalled(games: Sequence[Game], journal: Path) -> Iterator[Played]:
    """Two games in three begin where a person stood."""
    random, played = Random(), pickle.loads(journal.read_bytes()) if journal.exists() else []
    yield from played
    others = left_by_people(games, random, reuse=0.1)
    while True:
        strayed = len(played) % 3 > 0
        start = next(others) if strayed else opening(random.choice(games), random)
        played.append(play(start, strayed))
        draft = journal.with_suffix(".draft")
        draft.write_bytes(pickle.dumps(played))
        draft.replace(journal)
        yield played[-1]


def fit_curve(played: list[Played], name: str, last: Sequence[float] = KNOTS) -> tuple[float, ...]:
    """Logistic regression on λ-returns, by Newton's method. A game counts as one observation."""
    knots = np.array(KNOTS)
    raw = [[getattr(each, name) for each in game.forecasts] for game in played]
    bases = [_basis([to_log_odds(chance) for chance in game if 0 < chance < 1]) for game in raw]
    basis = np.vstack(bases)
    last = tuple(last)
    bends = np.diff(np.diff(np.eye(len(knots)), axis=0) / np.diff(knots)[:, None], axis=0)
    penalty = STIFFNESS * bends.T @ bends + (0.01 if last == KNOTS else LOYALTY) * np.eye(
        len(knots)
    )
    weight, curve = len(played) / len(basis), knots.copy()
    for _ in range(60):
        chances = [(1 + np.tanh(each @ curve / 2)) / 2 for each in bases]
        targets = np.concatenate(
            [_returns(each, game.won) for each, game in zip(chances, played, strict=True)]
        )
        chance = np.concatenate(chances)
        slope = weight * basis.T @ (chance - targets) + penalty @ (curve - last)
        curvature = weight * (basis.T * chance * (1 - chance)) @ basis + penalty
        curve -= np.clip(np.linalg.solve(curvature, slope), -1, 1)
    rises = np.maximum(np.diff(curve), FLATTEST * np.diff(knots))
    return tuple((curve[0] + np.append(0, rises.cumsum())).round(2).tolist())


def _basis(log_odds: list[float]) -> np.ndarray:
    knots, values = np.array(KNOTS), np.array(log_odds)
    high = np.clip(np.searchsorted(knots, values), 1, len(knots) - 1)
    share = (values - knots[high - 1]) / (knots[high] - knots[high - 1])
    basis = np.zeros((len(values), len(knots)))
    basis[np.arange(len(high)), high - 1], basis[np.arange(len(high)), high] = 1 - share, share
    return basis


def _returns(chances: np.ndarray, won: bool) -> np.ndarray:
    targets, target = np.zeros(len(chances)), float(won)
    for index in reversed(range(len(chances))):
        targets[index] = target
        target = TRACE * target + (1 - TRACE) * chances[index]
    return targets


def measure_error(games: Sequence[Game], positions: int) -> float:
    """How far a light value of a plan is from the mean of those after the cards it may show."""
    random, excess, scale = Random(1), 0.0, 0.0
    for position in islice(left_by_people(games, random, reuse=1), positions):
        observation = Observation(position)
        player = player_for(seen := observation.position)
        line, _ = player.plan(observation, LIGHT)
        if not line or seen.replay(line).won:
            continue
        chance, error = player.weigh(Observation(seen.replay(line[:-1])), line[-1:], LIGHT)[0]
        # One outcome from each seed, so that their spread gives the error of their mean.
        shown = (next(observation.outcomes(line, random.getrandbits(32))) for _ in range(OUTCOMES))
        after = [1.0 if each.won else player_for(each).value(each, LIGHT) for each in shown]
        mean = float(np.mean(after))
        excess += (chance - mean) ** 2 - error**2 - float(np.var(after, ddof=1)) / OUTCOMES
        scale += (mean * (1 - mean)) ** 2
    return round(max(excess / scale, LEAST_ERROR**2) ** 0.5, 3) if scale else Fit().error
