"""Spider: beam searches for short wins, and a complete search for proofs."""

from upcard.rules import Position, find_game
from upcard.rules.notation import Line
from upcard.solvers.solution import UNKNOWN, Budget, Solution, Verdict
from upcard.solvers.spider.beam import DIRECT, THOROUGH, beam_search
from upcard.solvers.spider.complete import complete_search
from upcard.solvers.spider.costs import COLUMNS, FEW_SUITS, FOUR_SUITS, Weights

MOST_BITS = 21
# A breadth is shared among the beams, of which a fresh deal has six.
STAGES = (
    (DIRECT, 150, 12),
    (DIRECT, 700, 15),
    (DIRECT, 3_000, 0),
    (THOROUGH, 2_500, 17),
    (DIRECT, 10_000, MOST_BITS),
    (THOROUGH, 16_000, 0),
    (DIRECT, 48_000, 0),
)
"""A beam's style and breadth, then the size in bits of a complete search, if one follows."""
SMALLEST_PROOF = 10
POLISH_BREADTH = 18_000
WIDEST_BEAM = 30_000


def warm_up() -> None:
    position = find_game("spider-1").deal(1)
    beam_search(position, FEW_SUITS, DIRECT, 1, Budget())
    complete_search(position, FEW_SUITS, SMALLEST_PROOF, Budget())


def solve(position: Position, budget: Budget) -> Solution:
    suits = {card.suit for card in position.game.pack}
    weights = FEW_SUITS if len(suits) <= 2 else FOUR_SUITS
    solution = _first_verdict(position, weights, budget)
    if solution.verdict is Verdict.WINNABLE and budget.polish > 0:
        return Solution(Verdict.WINNABLE, _shorten(position, solution.line, weights, budget))
    return solution


def _first_verdict(position: Position, weights: Weights, budget: Budget) -> Solution:
    # Each further deal multiplies the states to be searched, so the time goes to the beams.
    discount = 3 * max(0, _deals_left(position) - 1)
    widest, most_bits = (
        budget.share_of(STAGES[-1][1]),
        budget.share_of(1 << MOST_BITS).bit_length() - 1,
    )
    for at, (style, breadth, full_bits) in enumerate(STAGES):
        if budget.expired or (at and breadth > widest):
            break
        bits = min(full_bits, most_bits)
        if line := beam_search(position, weights, style, _width(position, breadth), budget):
            return Solution(Verdict.WINNABLE, line)
        if bits - discount >= SMALLEST_PROOF:
            solution = complete_search(position, weights, bits - discount, budget)
            if solution != UNKNOWN:
                return solution
    return UNKNOWN


def _shorten(position: Position, line: Line, weights: Weights, budget: Budget) -> Line:
    """Search again with a wide beam. Where that finds no win, start it further along the line."""
    for kept in (0, len(line) // 4, len(line) // 2):
        if budget.expired:
            break
        start = position.replay(line[:kept])
        width = _width(start, POLISH_BREADTH * budget.polish)
        if rest := beam_search(start, weights, DIRECT, width, budget):
            return min(line, line[:kept] + rest, key=len)
    return line


def _deals_left(position: Position) -> int:
    return len(position.stock) // COLUMNS


def _width(position: Position, breadth: float) -> int:
    return int(min(max(breadth / (_deals_left(position) + 1), 1), WIDEST_BEAM))
