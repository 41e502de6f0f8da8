"""What Klondike's network is told of a position. No feature names a suit or a column."""

from typing import Any

from upcard.kernels.bits import count_bits, highest_bit, lowest_bit
from upcard.kernels.jit import lean_inline, lean_kernel
from upcard.kernels.network import Features, begin, note
from upcard.players.klondike.state import (
    CLUBS,
    COLUMNS,
    KINGS,
    PACK,
    RANKS,
    SUITS,
    children,
    next_home,
    other_colour,
    reachable,
)

# Where a card is. A blocker lies on face-down cards; a placed card on a parent or the floor.
AT_HOME, HIDDEN, IN_REACH, OUT_OF_REACH, PLACED, BLOCKER = range(6)
PAIRS = 21
"""Two of those, in either order."""
STAGES = 3

# Where each group of features begins among the network's rows. The output rows come first.
FACE_DOWN = STAGES
TALON_SIZE = FACE_DOWN + 22
CHOICE = TALON_SIZE + 25
ROOM = CHOICE + 8 * 3
USEFUL = ROOM + 5 * 5
HEIGHT = USEFUL + 12
TWINS = HEIGHT + 14 * 6
FAMILY = TWINS + RANKS * PAIRS
SUPPLY = FAMILY + PAIRS * PAIRS
TURNED = SUPPLY + PAIRS * 3 * 3
DEPTH = TURNED + 7
WAY_OUT = DEPTH + 7 * RANKS
WAY_HOME = WAY_OUT + 3 * PAIRS * 3
FLOOR = WAY_HOME + 3 * 5 * 5
SLOT = FLOOR + RANKS * 3
TRIPLE = SLOT + 6 * 3 * 4 * 2
STUCK = TRIPLE + 4 * 4 * 4 * 2
ROWS = STUCK + 2 * 3 * RANKS


@lean_kernel
def list_features(state: Any, node: Any, features: Features) -> None:
    face_up = tops = blockers = face_down = empty = turned = 0
    for place in range(COLUMNS):
        cards = node.face_up[place]
        face_up |= cards
        tops |= cards & -cards
        face_down += node.face_down[place]
        empty += not cards and not node.face_down[place]
        turned += not cards and node.face_down[place] > 0
        if cards and node.face_down[place]:
            blockers |= 1 << highest_bit(cards)
    slots = reachable(node, state.draw)
    talon, in_reach = _cards_in(state, node.talon), _cards_in(state, slots)
    hidden = PACK & ~(face_up | talon | node.home)
    homeward = next_home(node.home)
    playable = homeward | children(tops) | (KINGS if empty else 0)
    for card in range(RANKS * SUITS):
        state.status[card] = (
            HIDDEN * (hidden >> card & 1)
            + OUT_OF_REACH * (talon >> card & 1)
            - (in_reach >> card & 1)
            + PLACED * (face_up >> card & 1)
            + (blockers >> card & 1)
        )

    begin(features, min(face_down // 6, STAGES - 1))
    note(features, FACE_DOWN + face_down)
    note(features, TALON_SIZE + count_bits(node.talon))
    note(
        features, CHOICE + min(count_bits(in_reach & playable), 7) * 3 + min(max(turned - 1, 0), 2)
    )
    note(features, ROOM + min(empty, 4) * 5 + count_bits(KINGS & (hidden | blockers)))
    useful = playable | children(in_reach & playable) | other_colour(blockers) << SUITS
    note(features, USEFUL + 11 * count_bits(hidden & useful) // max(count_bits(hidden), 1))
    for suit in range(SUITS):
        height = count_bits(node.home & CLUBS << suit)
        note(features, HEIGHT + height * 6 + state.status[height * SUITS + suit])
    _note_families(state, tops, features)
    _note_columns(state, node, hidden, tops, features)
    if state.draw > 1:
        wanted = other_colour(blockers) << SUITS
        _note_talon(state, node, slots, playable, homeward, wanted, features)


@lean_inline
def _cards_in(state: Any, slots: int) -> int:
    cards = 0
    while slots:
        cards |= 1 << state.cards[lowest_bit(slots)]
        slots &= slots - 1
    return cards


@lean_inline
def _pair(state: Any, card: int) -> int:
    """Where a card and its twin are."""
    one, other = state.status[card], state.status[card ^ 3]
    return int(max(one, other) * (max(one, other) + 1) // 2 + min(one, other))


@lean_inline
def _note_families(state: Any, tops: int, features: Features) -> None:
    """Two twins share the same two parents, so the four are described together."""
    for rank in range(RANKS):
        for card in (rank * SUITS, rank * SUITS + 1):
            pair, parent = _pair(state, card), (card ^ 1) + SUITS
            if pair:
                note(features, TWINS + rank * PAIRS + pair)
            if pair and 0 < rank < RANKS - 1:
                free = (tops >> parent & 1) + (tops >> (parent ^ 3) & 1)
                note(features, FAMILY + pair * PAIRS + _pair(state, parent))
                note(features, SUPPLY + (pair * 3 + free) * 3 + rank // 4)


@lean_inline
def _note_columns(state: Any, node: Any, hidden: int, tops: int, features: Features) -> None:
    for place in range(COLUMNS):
        cards, face_down = node.face_up[place], min(node.face_down[place], 6)
        if not cards:
            note(features, TURNED + face_down)
            continue
        base = highest_bit(cards)
        rank, parents = base // SUITS, other_colour(1 << base) << SUITS & PACK
        if not face_down:
            note(features, FLOOR + rank * 3 + count_bits(parents & hidden))
            continue
        lower = CLUBS << base % SUITS & (1 << base) - 1 & ~node.home
        depth = (face_down - 1) // 2
        note(features, DEPTH + face_down * RANKS + rank)
        if parents:
            pair = _pair(state, (base ^ 1) + SUITS)
            note(features, WAY_OUT + (depth * PAIRS + pair) * 3 + count_bits(parents & tops))
        steps = min((count_bits(lower) + count_bits(cards)) // 2, 4)
        note(features, WAY_HOME + (depth * 5 + min(count_bits(lower & hidden), 4)) * 5 + steps)


@lean_inline
def _note_talon(
    state: Any, node: Any, slots: int, playable: int, homeward: int, wanted: int, features: Features
) -> None:
    """Which cards are in reach, and which would come within reach as others are played."""
    rest, count, triple, movable = node.talon, 0, 0, 0
    while rest:
        slot = lowest_bit(rest)
        rest &= rest - 1
        card, in_reach = state.cards[slot], slots >> slot & 1
        use = 3 if homeward >> card & 1 else 2 if playable >> card & 1 else wanted >> card & 1
        note(features, SLOT + ((count // 4 * 3 + count % 3) * 4 + use) * 2 + in_reach)
        if not in_reach:
            note(features, STUCK + (min(movable, 2) * 2 + (use > 0)) * RANKS + card // SUITS)
        triple = triple * 4 + use
        count += 1
        if count % 3 == 0:
            note(features, TRIPLE + triple * 2 + (movable > 0))
            movable += use > 1
            triple = 0
