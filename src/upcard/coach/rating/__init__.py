"""A person's rating: the share of random shuffles that they would win.

Luck averages zero, so only a player's choices change the chance that their games hold on average.
The rating is the coach's win rate times the share of that chance which the person keeps at the
first turn, at the second, and so on: a product-limit estimate, as in survival analysis. It needs no
results, which picked deals would flatter, and a turn that had help is simply left out.

client/js/stats/rating.js does the same sums.
"""

from collections.abc import Sequence
from math import hypot, prod
from statistics import fmean, pstdev
from typing import NamedTuple

from upcard.coach.rating.scale import Scale

PRIOR = 0.1
"""Each turn's share is drawn towards that of all turns, as by a game with this chance."""
MODEL_ERROR = 0.03
"""The standard error that the chances' own faults give to a rating near 50%."""
Z = 1.96

_Row = list[tuple[float, float]]


class Evidence(NamedTuple):
    """What one game tells of its player."""

    turns: Sequence[tuple[float, float] | None]
    """The chance after the best plan and after the player's own, or None where there was help."""
    won: bool | None
    """None if the player's unaided moves end before the game does."""


class Rating(NamedTuple):
    win_rate: float
    interval: tuple[float, float]
    """At 95%."""
    coach: float
    games: float
    """How many whole games the unaided turns amount to."""


def rate(games: Sequence[Evidence], scale: Scale) -> Rating:
    """Of at least one game with an unaided turn."""
    length = max(scale.turns, *(len(game.turns) for game in games))
    rows = [_row(game, length) for game in games]
    turns = zip(*rows, strict=True)
    totals = [(sum(best for best, _ in turn), sum(own for _, own in turn)) for turn in turns]
    coach = scale.coach
    if coach is None:
        coach = fmean(next(filter(None, game.turns), (0.0,))[0] for game in games)
    estimate = _kept(totals, scale, coach)
    # The jackknife: how far the estimate moves as each game is left out.
    without = [_kept(_less(totals, row), scale, coach) for row in rows]
    count = sum(_share(game, scale) for game in games)
    error = hypot(
        pstdev(without) * (len(games) - 1) ** 0.5,
        2 * MODEL_ERROR * (estimate * (1 - estimate)) ** 0.5,
    )
    # The next game may be unlike all so far, and be thrown away or be faultless.
    low = estimate - Z * hypot(error, estimate / count)
    high = estimate + Z * hypot(error, max(coach - estimate, 0) / count)
    return Rating(estimate, (max(low, 0), min(high, 1)), coach, count)


def _row(game: Evidence, length: int) -> _Row:
    """A game that is won keeps all its chance to the end."""
    after = float(bool(game.won))
    return [each or (0, 0) for each in game.turns] + [(after, after)] * (length - len(game.turns))


def _less(totals: _Row, row: _Row) -> _Row:
    return [(total[0] - own[0], total[1] - own[1]) for total, own in zip(totals, row, strict=True)]


def _kept(totals: _Row, scale: Scale, coach: float) -> float:
    all_best, all_own = map(sum, zip(*totals, strict=True))
    usual = (all_own + 1e-9) / (all_best + 1e-9)
    # Few games go on for longer than the coach's, so there an empty turn loses nothing.
    shares = (
        (own + PRIOR * (usual if turn < scale.turns else 1)) / (best + PRIOR)
        for turn, (best, own) in enumerate(totals)
    )
    return min(coach * prod(shares), 1.0)


def _share(game: Evidence, scale: Scale) -> float:
    whole = max(len(game.turns), scale.turns if game.won is None else 0, 1)
    return sum(each is not None for each in game.turns) / whole
