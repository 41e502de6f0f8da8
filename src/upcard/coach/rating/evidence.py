"""What a whole, unaided game tells of its player."""

from upcard.coach.rating import Evidence
from upcard.coach.review import review
from upcard.coach.review.turns import Turns
from upcard.players.interface import LIGHT
from upcard.rules import Observation


def evidence_of(observation: Observation) -> Evidence:
    """The `turns` of its review, for a fraction of the work where cards are hidden."""
    if observation.start.unseen_count:
        game = Turns(observation)
        turns = [game.measure(first, end, LIGHT) for first, end in game.bounds]
        decisions = [turn.decision() for turn in turns]
        left = game.onward(turns[-1] if turns else None).chance
    else:
        found = review(observation)
        decisions, left = found.turns, found.chances[-1]
    won = observation.position.won
    return Evidence([(best, own) for _, best, own in decisions] + [(left, 0.0)] * (not won), won)
