"""A Klondike player: turns cards up first, plays from the waste next, and sends cards home late.

It remembers nothing of the stock, and gives up after two whole passes without a move.
"""

from upcard.pools.grading.table import (
    KING,
    NONE,
    Table,
    alternates,
    draw,
    goes_home,
    move,
    peek,
    rank,
    roll,
    safe_home,
    share_home,
    suit,
)
from upcard.solvers.jit import kernel
from upcard.solvers.klondike.state import COLUMNS

STOCK = COLUMNS
WASTE = COLUMNS + 1
HOME = COLUMNS + 2
IDLE_REDEALS = 3

# What each kind of move is worth. A whim is added, and the best is played if it beats a draw.
SAFE_HOME = 60
TURNING_UP = 40
FROM_WASTE = 16
OTHER_HOME = 10
EMPTYING = 14
SPLITTING = 10
DRAWING = 18
WHIM = 16


@kernel
def play(table: Table) -> float:
    """Play to the end, and return the share of the cards sent home."""
    idle = 0
    while idle < IDLE_REDEALS:
        source, target, size = _choose(table, DRAWING if idle < IDLE_REDEALS - 1 else 0)
        if source != NONE:
            move(table, source, target, size)
            idle = 0
            continue
        if not table.size[STOCK]:
            idle += 1
        if table.size[STOCK] or table.size[WASTE]:
            draw(table, STOCK, WASTE)
    return share_home(table, HOME)


@kernel
def _choose(table: Table, least: int) -> tuple[int, int, int]:
    best, best_score = (NONE, NONE, 0), least
    for source in range(WASTE + 1):
        face_up = table.size[source] - table.face_down[source]
        for size in range(1, (min(face_up, 1) if source == WASTE else face_up) + 1):
            target, worth = _best_use(table, source, size)
            if target == NONE:
                continue
            score = worth + roll(table, WHIM)
            if score > best_score:
                best, best_score = (source, target, size), score
    return best


@kernel
def _best_use(table: Table, source: int, size: int) -> tuple[int, int]:
    """Where a pile's top cards would go, or NONE, and what that is worth."""
    card, under = peek(table, source, size - 1), peek(table, source, size)
    hidden = table.face_down[source] if under == NONE else 0
    if size == 1 and goes_home(table, card, HOME):
        if safe_home(table, card, HOME):
            return HOME + suit(card), SAFE_HOME
        if source != WASTE or _place_for(table, card) == NONE or roll(table, 2):
            return HOME + suit(card), TURNING_UP + hidden if hidden else OTHER_HOME
    if source == WASTE:
        return _place_for(table, card), FROM_WASTE
    if hidden:
        return _place_for(table, card), TURNING_UP + hidden
    if under == NONE and rank(card) != KING:
        return _place_for(table, card), EMPTYING
    # A run leaves its parent only for a twin that cannot go home, so it never comes straight back.
    if goes_home(table, under, HOME) and not goes_home(table, under ^ 3, HOME):
        return _place_for(table, card), SPLITTING
    return NONE, 0


@kernel
def _place_for(table: Table, card: int) -> int:
    for column in range(COLUMNS):
        if alternates(card, peek(table, column, 0)) if table.size[column] else rank(card) == KING:
            return column
    return NONE
