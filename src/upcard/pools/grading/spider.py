"""A Spider player: moves each run to a better footing, and deals when none is to be had.

A run's footing is what it lies on. Where no single move improves one, the player looks for a
pair of moves that does. Footings only improve between deals, so a game ends.
"""

from upcard.pools.grading.table import (
    KING,
    NONE,
    SUITS,
    Table,
    move,
    peek,
    rank,
    roll,
    shift,
    suit,
    turn_over,
    turn_up,
    write,
)
from upcard.solvers.jit import kernel

COLUMNS, DEALT, RUNS = 10, 54, 8

STOCK = COLUMNS
HOME = COLUMNS + 1
HIDDEN = DEALT - COLUMNS

# Footings, from worst to best.
STRAY = 0
BOTTOM = 3
OTHER_SUIT = 4
OWN_SUIT = 8

# Among moves that improve a footing, the player prefers by these, and by the higher rank.
JOINING = 20
EMPTYING = 8
FILLING = -40
WHIM = 6

NO_MOVE = (NONE, NONE, 0)


@kernel
def play(table: Table) -> float:
    """Play to the end, and return the share done of the cards to turn up and to send home."""
    while True:
        source, target, size = _choose(table, 0)
        if source == NONE:
            source, target, size = _step_aside(table)
        if source != NONE:
            _move_run(table, source, target, size)
        elif not (table.size[STOCK] and _deal(table)):
            break
    done = HIDDEN + table.size[HOME]
    for column in range(COLUMNS):
        done -= table.face_down[column]
    return float(done / (HIDDEN + RUNS * KING))


@kernel
def _choose(table: Table, least_gain: int) -> tuple[int, int, int]:
    """The most attractive move that improves a footing by more than `least_gain`."""
    best, best_score = NO_MOVE, 2 * FILLING
    for source in range(COLUMNS):
        if not table.size[source]:
            continue
        length = _run_length(table, source)
        card, footing = peek(table, source, length - 1), _footing(table, source, length)
        for target in range(COLUMNS):
            parent, size = peek(table, target, 0), length
            if parent == NONE:
                if BOTTOM - footing <= least_gain:
                    continue
                score = FILLING
            elif rank(parent) == rank(card) + 1:
                joins = suit(parent) == suit(card)
                if (OWN_SUIT if joins else OTHER_SUIT) - footing <= least_gain:
                    continue
                score = JOINING if joins else 0
            elif suit(parent) == suit(card) and 0 <= rank(card) - rank(parent) < length - 1:
                # The run's tail may leave for a run of its suit that reaches higher.
                above = rank(card) - rank(parent) + 1
                if least_gain or target == source or _run_length(table, target) <= above:
                    continue
                score, size = 0, length - above
            else:
                continue
            score += rank(card) - table.face_down[source] + roll(table, WHIM)
            if size == table.size[source]:
                score += EMPTYING
            if score > best_score:
                best, best_score = (source, target, size), score
    return best


@kernel
def _step_aside(table: Table) -> tuple[int, int, int]:
    """Lift a run off a parent of another suit where that allows a gain, and return the gain."""
    first = roll(table, COLUMNS)
    for offset in range(COLUMNS):
        source = (first + offset) % COLUMNS
        size = _run_length(table, source)
        if not size or _footing(table, source, size) != OTHER_SUIT:
            continue
        wanted, tried_empty = rank(peek(table, source, size)), False
        for target in range(COLUMNS):
            empty = not table.size[target]
            if tried_empty if empty else rank(peek(table, target, 0)) != wanted:
                continue
            tried_empty |= empty
            shift(table, source, target, size)
            gain = _choose(table, OTHER_SUIT - BOTTOM if empty else 0)
            if gain[0] != NONE:
                write(table, source, target, size)
                return gain
            shift(table, target, source, size)
    return NO_MOVE


@kernel
def _deal(table: Table) -> bool:
    """Fill the empty columns and deal. False when too few cards are left to fill them."""
    for target in range(COLUMNS):
        if not table.size[target]:
            source, size = _filler(table)
            if source == NONE:
                return False
            move(table, source, target, size)
    for column in range(COLUMNS):
        turn_over(table, STOCK, column, 1)
        _clear_run(table, column)
    write(table, STOCK, NONE, 1)
    return True


@kernel
def _filler(table: Table) -> tuple[int, int]:
    """A run that has something under it, or else one card of a run."""
    spare = NONE
    for source in range(COLUMNS):
        length = _run_length(table, source)
        if length < table.size[source]:
            return source, length
        if length > 1:
            spare = source
    return spare, 1


@kernel
def _move_run(table: Table, source: int, target: int, size: int) -> None:
    move(table, source, target, size)
    _clear_run(table, target)


@kernel
def _clear_run(table: Table, column: int) -> None:
    if _run_length(table, column) == KING:
        shift(table, column, HOME, KING)
        turn_up(table, column)


@kernel
def _run_length(table: Table, column: int) -> int:
    length, card = 0, peek(table, column, 0)
    while card != NONE and peek(table, column, length) == card + SUITS * length:
        length += 1
    return length


@kernel
def _footing(table: Table, column: int, length: int) -> int:
    if length == table.size[column]:
        return BOTTOM
    on_parent = rank(peek(table, column, length)) == rank(peek(table, column, length - 1)) + 1
    return OTHER_SUIT if on_parent else STRAY
