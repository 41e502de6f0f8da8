"""Keeping to one plan from move to move, so that following advice never goes in circles.

Two searches from neighbouring positions may disagree, and each undo the other. So a plan is made
where the last new card was shown, and made anew only where the moves played have left it. Whoever
follows the advice therefore plays exactly the game that `autoplay` does.
"""

from threading import Lock

from cachetools import LRUCache, cached

from upcard.kernels.stopping import checkpoint
from upcard.players.detours import without_detours
from upcard.players.evaluator import model_for
from upcard.players.interface import Plan
from upcard.players.registry import player_for
from upcard.rules import Observation, Position, shows_card
from upcard.rules.notation import Line

MOST_REPLANS = 6
"""Retracing where a person left each plan costs a search a move; this bounds that work."""


def current_plan(observation: Observation, effort: float = 1.0, *, retrace: bool = True) -> Plan:
    """What is left of the plan that the last moves belong to, or a new one.

    Without `retrace`, one who has left the plan gets a new one at once, which saves searches.
    """
    positions, moves = _since_last_card(observation)
    plan = fresh_plan(positions[0], effort)
    made = _followed(plan.line, moves)
    while 0 < made == len(plan.line):
        positions, moves = positions[made:], moves[made:]
        plan = fresh_plan(positions[0], effort)
        made = _followed(plan.line, moves)
    if made == len(moves):
        return plan._replace(line=plan.line[made:])
    # A person who strays and then follows is on the plan made at one of the positions since.
    # Where there was none to follow, that spares a search at each, and those are the longest.
    for start in _starts(made + 1, len(moves)) if plan.line and retrace else [len(moves)]:
        plan = fresh_plan(positions[start], effort)
        made = len(moves) - start
        if plan.line[:made] == moves[start:] and plan.line[made:]:
            break
    return plan._replace(line=plan.line[made:])


def _key(position: Position, effort: float) -> tuple[object, ...]:
    state = position.state
    return position, effort, *state.piles, *state.unseen


@cached(LRUCache(2048), key=_key, lock=Lock())
def fresh_plan(position: Position, effort: float) -> Plan:
    """The plan from a position whose unseen cards are unknown, less any circles in it."""
    if position.won:
        return Plan((), 1.0)
    checkpoint()
    model = model_for(position)
    line, chance = player_for(position).plan(Observation(position), effort)
    if not line:
        return Plan(line, 0.0)
    # A position that comes again keeps its place in this order, and drops all that followed it.
    reached = {position: ""}
    for move in line:
        position = position.play(move)
        reached.setdefault(position, move)
        while next(reversed(reached)) != position:
            reached.popitem()
    line = tuple(reached.values())[1:] or line
    if effort >= 1:
        line = without_detours(next(iter(reached)), line)
    return Plan(line, 1.0 if position.won else model.chance(chance, effort))


def _since_last_card(observation: Observation) -> tuple[list[Position], Line]:
    """The positions since a card was last shown, and the moves between them."""
    positions = [observation.start]
    for move in observation.moves:
        position = positions[-1].play(move)
        if shows_card(positions[-1], position):
            positions.clear()
        positions.append(position)
    return positions, observation.moves[len(observation.moves) - len(positions) + 1 :]


def _followed(line: Line, moves: Line) -> int:
    pairs = enumerate(zip(line, moves, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(line), len(moves)))


def _starts(first: int, last: int) -> list[int]:
    """Where to look for a plan that was followed, earliest first and ending in `last`.

    Past the first few, rounding `last` down to each power of two keeps the list short. The longer
    a follower goes on, the longer a place stays in it, so some plan is followed to its end.
    """
    span = last - first
    rounded = {span >> bits << bits for bits in range(span.bit_length() + 1)}
    return [first + step for step in sorted(rounded.union(range(min(span, MOST_REPLANS))))]
