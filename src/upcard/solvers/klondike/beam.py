"""The search for a short line: a beam, one card's move a level, led by a line known to win.

The known line keeps the first place of every level, whatever it scores. So the beam can never lose
the win, and where all its own states are dead ends it starts afresh from that line.
"""

import numpy as np

from upcard.solvers.bits import lowest_bit
from upcard.solvers.jit import kernel
from upcard.solvers.klondike.choices import wanted
from upcard.solvers.klondike.estimate import *
from upcard.solvers.klondike.knots import known_knot
from upcard.solvers.klondike.masks import ALL, KINGS, RANK, ready, safe, tops, twins
from upcard.solvers.klondike.nodes import *
from upcard.solvers.klondike.state import *
from upcard.solvers.solution import Budget

# A candidate is one word: its score, its parent's place in the level, and its move.
_PARENT_SHIFT = 8
_SCORE_SHIFT = 32
_MOVE = (1 << _PARENT_SHIFT) - 1
_PARENT = (1 << _SCORE_SHIFT - _PARENT_SHIFT) - 1
_MOST_MOVES = 48
_SCRAMBLE = 0x2545F4914F6CDD1D
P = np.array([1000, 0, 0])

def sweep(start, root, line, extra, width, budget):
    layout, _, _, draw, _ = start
    w = WEIGHTS[draw]
    burden = burdens(layout, root.state, w)
    blocking = blockers(layout)
    level = np.zeros((width, NODE_WORDS + 1), np.int64)
    following = np.empty_like(level)
    store_node(level[0], root)
    candidates = np.empty(width * _MOST_MOVES, np.int64)
    seen = np.zeros(1 << (width * 16).bit_length(), np.int64)
    trail = []
    guide, size = line, 1
    while size and not budget.expired:
        led = len(trail) < len(guide) - 1
        if led:
            candidates[0] = guide[len(trail)]
        count = _expand(layout, level[:size], candidates, int(led), draw, extra, blocking, burden, w)
        ranked = candidates[:count]
        ranked.sort()
        size, winner = _select(layout, level, ranked, following, seen, draw, burden, P)
        trail.append(ranked[:size].copy())
        level, following = following, level
        if winner >= 0 and level[winner, 8] < extra:
            line, extra = _traced(trail, winner), level[winner, 8]
    return line, extra


def _traced(trail, place):
    moves = []
    for level in reversed(trail):
        candidate = int(level[place])
        moves.append(candidate & _MOVE)
        place = candidate >> _PARENT_SHIFT & _PARENT
    return np.array(moves[::-1])


@kernel
def _options(layout, node, draw):
    state = node.state
    free = uncovered(node)
    next_home, settled = ready(state.home), safe(state.home)
    forced = free & next_home & settled
    if forced:
        return 0, 0, forced & -forced
    offer = drawable(layout, state, node.waste, draw)
    movers = (state.bases | tops(state.home) & ~settled) & wanted(layout, state, offer, 0)
    movers |= offer | covering(node, next_home)
    kings = KINGS if spare_columns(state.bases, state.loose) else 0
    return movers & (free >> RANK | kings), movers & twins(free) >> RANK, next_home & (free | offer)


@kernel
def _expand(layout, level, candidates, count, draw, best, blocking, burden, w):
    costs = np.empty(25, np.int64)
    costed = -1
    for parent in range(len(level)):
        node = load_node(level[parent])
        if node.state.stock != costed:
            costed = node.state.stock
            waste_costs(layout, node.state, w, costs)
        options = _options(layout, node, draw)
        for way in range(3):
            cards = options[way]
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                move = 4 * card + way
                child = played(layout, node, move, draw)
                if bound(child, blocking, draw) >= best:
                    continue
                score = level[parent, NODE_WORDS] + MOVE * child.extra + guess(child, w) + costs[child.waste]
                if (node.state.stock | node.state.bases) >> card & 1:
                    score -= burden[card]
                candidates[count] = score + (1 << 20) << _SCORE_SHIFT | parent << _PARENT_SHIFT | move
                count += 1
    return count


@kernel
def _select(layout, level, ranked, following, seen, draw, burden, P):
    size, winner = 0, -1
    crowd = np.zeros(len(seen) // 4, np.uint8)
    for candidate in ranked:
        parent, move = candidate >> _PARENT_SHIFT & _PARENT, candidate & _MOVE
        before = load_node(level[parent])
        node = played(layout, before, move, draw)
        mixed = (node.state.key ^ node.state.key >> 29) * _SCRAMBLE + node.crossed + (node.waste << 52)
        mixed = (mixed ^ mixed >> 29) * _SCRAMBLE
        slot = mixed >> 36 & len(seen) - 1
        mark = mixed << 12 >> 1 & ~0x7FF
        if candidate >> _SCORE_SHIFT and seen[slot] & ~0x7FF == mark and seen[slot] & 0x7FF <= node.extra:
            continue
        sig = node.state.key & P[1]
        sig = (sig ^ sig >> 29) * _SCRAMBLE >> 36 & len(crowd) - 1
        if P[1] and crowd[sig] >= P[0]:
            continue
        crowd[sig] += 1
        seen[slot] = mark | node.extra
        store_node(following[size], node)
        following[size, NODE_WORDS] = level[parent, NODE_WORDS] - (burden[move >> 2] if (before.state.stock | before.state.bases) >> (move >> 2) & 1 else 0)
        ranked[size] = candidate
        if node.state.home == ALL and winner < 0:
            winner = size
        size += 1
        if size == len(following):
            break
    return size, winner
