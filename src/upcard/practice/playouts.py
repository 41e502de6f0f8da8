"""Blind games from the ends of plans, on shuffles that had no part in finding those plans."""

from collections.abc import Callable
from functools import cache
from random import Random
from statistics import fmean, pvariance

from upcard.players.evaluator import model_for
from upcard.players.planning import fresh_plan
from upcard.players.registry import player_for, player_name
from upcard.rules import Observation, Position, shows_card
from upcard.rules.notation import Line

BAR = 0.15
"""The least by which a puzzle's answer beats every other plan."""
BATCHES = (8, 16, 32, 64)
MEASURED = 32
"""The shuffles behind a stored gap. They follow those of the `BATCHES`."""
QUICKER = {"tripeaks": 32, "klondike": 2}
"""How many times as many a player can afford."""
NODES = {"spider-2": 120, "spider-4": 250}
USUAL_NODES = 60
FIRST_EFFORT = 1 / 8


class PlayOuts:
    """All plans meet the same shuffles, so that luck cancels."""

    def __init__(self, start: Position) -> None:
        self._start, self._wins = start, dict[Line, list[bool]]()
        self._scale = QUICKER.get(player_name(start), 1)
        observation = Observation(start)
        self._world: Callable[[int], Position] = cache(lambda n: observation.sample(Random(n)))

    def beats(self, line: Line, other: Line) -> bool:
        """Whether the gap clears the bar by a standard error. It stops as soon as that is plain."""
        for count in BATCHES:
            seeds = range(count * self._scale)
            pairs = zip(self._so_far(line, seeds), self._so_far(other, seeds), strict=True)
            leads = [own - theirs for own, theirs in pairs]
            # The added variance keeps a few equal results from passing for certainty.
            error = ((pvariance(leads) + 1 / len(leads)) / len(leads)) ** 0.5
            if (margin := fmean(leads) - BAR) >= error or margin < -error / 2:
                return margin > 0
        return False

    def gap(self, line: Line, other: Line) -> float:
        first = BATCHES[-1] * self._scale
        seeds = range(first, first + MEASURED * self._scale)
        return fmean(self._play(line, seeds)) - fmean(self._play(other, seeds))

    def _so_far(self, line: Line, seeds: range) -> list[bool]:
        wins = self._wins.setdefault(line, [])
        if len(wins) < len(seeds):
            wins += self._play(line, seeds[len(wins) :])
        return wins[: len(seeds)]

    def _play(self, line: Line, seeds: range) -> list[bool]:
        start, player = self._start, player_for(self._start)
        if player_name(start) == "tripeaks":
            results = player.trial(start.replay(line[:-1]), line[-1:], seeds)  # type: ignore[attr-defined]
            return [result == 1 for result in results[0].tolist()]
        # Up to the first new card all the games are alike, so that part gets a closer search.
        if not (shows_card(start, end := start.replay(line)) or end.won):
            if not (onward := fresh_plan(end, FIRST_EFFORT).line):
                return [False] * len(seeds)
            line += onward
        network, nodes = model_for(start).weights, NODES.get(start.game.name, USUAL_NODES)
        ends = (self._world(seed).replay(line) for seed in seeds)
        return [end.won or player.play_blind(end, network, nodes, 0.0, 0)[0] for end in ends]  # type: ignore[attr-defined]
