"""Blind play-outs of TriPeaks and Golf.

The tableau is a mask of places, and ranks count from 0. A play-out plays whenever a card fits. When
several do, it looks along every chain of known cards and starts the one that scores best.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.bits import count_bits, lowest_bit
from upcard.kernels.hashing import jitter, mix, shuffle
from upcard.kernels.jit import lean_inline, lean_kernel

Numbers = NDArray[np.int64]

RANKS, CARDS = 13, 52
DRAW, CHOOSE = -1, -2
"""A move is one of these, or the place of a card."""
MOST_CHAINS = 96
PROGRESS = 0.02
"""What a lost play-out is worth if it clears nearly all: enough to choose among hopeless moves."""

REMOVED, BURIES, SCARCE, TURNED, OPEN, VARIETY, GOES_ON, LONELY = range(8)
WEIGHTS = (1.0, 0.63, 0.41, 0.07, 0.17, 5.39, 3.05, 0.73)
"""Found by training/tripeaks.py."""

TABLE = np.dtype(
    [
        ("weights", "f8", len(WEIGHTS)),
        ("covers", "i8", CARDS),  # the places that lie on each
        ("under", "i8", CARDS),  # the places that each lies on
        ("buries", "i8", CARDS),  # how many places each keeps covered, however indirectly
        ("neighbours", "i8", (RANKS, 2)),  # RANKS stands for none
        ("ranks", "i8", CARDS),
        ("places", "i8", RANKS + 1),  # by rank
        ("unseen", "i8", RANKS + 1),  # by rank
        ("left", "i8"),
        ("hidden", "i8"),
        ("top", "i8"),
        ("stock", "i8"),
        ("chains", "i8", (CARDS * 8, 3)),
        ("scores", "f8", CARDS * 8),
    ]
)


@lean_kernel
def try_moves(
    tables: NDArray[Any],
    unseen: Numbers,
    cards: Numbers,
    moves: Numbers,
    seed: int,
    noise: float,
    results: NDArray[np.float64],
) -> None:
    """Play out each move on each shuffle. With `noise`, the unseen cards are dealt as given."""
    table = tables[0]
    for sample in range(results.shape[1]):
        for index in range(len(cards)):
            cards[index] = unseen[index]
        if not noise:
            shuffle(cards, seed + sample)
        for rank in range(RANKS):
            table.places[rank] = 0
        places, dealt = table.left, table.stock
        while places:
            place = lowest_bit(places)
            places &= places - 1
            if table.hidden >> place & 1:
                table.ranks[place] = cards[dealt]
                dealt += 1
            table.places[table.ranks[place]] |= 1 << place
        for index in range(len(moves)):
            results[index, sample] = _play_out(table, cards, moves[index], seed + sample, noise)


@lean_inline
def _play_out(table: Any, cards: Numbers, move: int, seed: int, noise: float) -> float:
    """The stock is the first of the cards, in drawing order."""
    for rank in range(RANKS):
        table.unseen[rank] = 0
    for rank in cards:
        table.unseen[rank] += 1
    left, hidden, top, drawn = table.left, table.hidden, table.top, 0
    uncovered = _uncovered(table, left, left)
    while True:
        while uncovered & hidden:
            place = lowest_bit(uncovered & hidden)
            hidden ^= 1 << place
            table.unseen[table.ranks[place]] -= 1
        if move == CHOOSE:
            fitting = _fitting(table, top) & uncovered
            move = lowest_bit(fitting) if fitting else DRAW
            if fitting & fitting - 1:
                seed = mix(seed)
                move = _best_chain(table, left, hidden, uncovered, fitting, seed, noise)
        if move != DRAW:
            left ^= 1 << move
            top = table.ranks[move]
            uncovered ^= 1 << move | _uncovered(table, left, table.under[move])
            if not left:
                return 1.0
        elif drawn < table.stock:
            top = cards[drawn]
            table.unseen[top] -= 1
            drawn += 1
        else:
            return float(PROGRESS * (1 - count_bits(left) / count_bits(table.left)))
        move = CHOOSE


@lean_inline
def _uncovered(table: Any, left: int, among: int) -> int:
    found = 0
    while among:
        place = lowest_bit(among)
        among &= among - 1
        found |= (table.covers[place] & left == 0) << place
    return found & left


@lean_inline
def _fitting(table: Any, rank: int) -> int:
    return int(table.places[table.neighbours[rank, 0]] | table.places[table.neighbours[rank, 1]])


@lean_inline
def _unseen_neighbours(table: Any, rank: int) -> int:
    return int(table.unseen[table.neighbours[rank, 0]] + table.unseen[table.neighbours[rank, 1]])


@lean_inline
def _best_chain(
    table: Any, left: int, hidden: int, uncovered: int, firsts: int, seed: int, noise: float
) -> int:
    best, best_score = DRAW, -np.inf
    while firsts:
        first = lowest_bit(firsts)
        firsts &= firsts - 1
        score = _chain_score(table, left, hidden, uncovered, first) + noise * jitter(seed + first)
        if score > best_score:
            best, best_score = first, score
    return best


@lean_inline
def _chain_score(table: Any, left: int, hidden: int, uncovered: int, first: int) -> float:
    """The score of the best chain that begins at a place, by depth-first search."""
    chains, weights = table.chains, table.weights
    chains[0, 0], chains[0, 1], chains[0, 2], table.scores[0] = first, left, uncovered, 0.0
    best, waiting, budget = -np.inf, 1, MOST_CHAINS
    while waiting:
        waiting -= 1
        budget -= 1
        place = chains[waiting, 0]
        left = chains[waiting, 1] ^ 1 << place
        if not left:
            return np.inf
        uncovered = chains[waiting, 2] ^ 1 << place | _uncovered(table, left, table.under[place])
        rank = table.ranks[place]
        score = table.scores[waiting] + weights[REMOVED] + weights[BURIES] * table.buries[place]
        score -= weights[SCARCE] * _unseen_neighbours(table, rank)
        fitting = _fitting(table, rank) & uncovered & ~hidden
        if not fitting or budget <= 0:
            best = max(best, score + _ending_score(table, left, hidden, uncovered, rank))
        while fitting and budget > 0:
            chains[waiting, 0] = lowest_bit(fitting)
            chains[waiting, 1], chains[waiting, 2], table.scores[waiting] = left, uncovered, score
            fitting &= fitting - 1
            waiting += 1
    return best


@lean_inline
def _ending_score(table: Any, left: int, hidden: int, uncovered: int, top: int) -> float:
    weights, turned = table.weights, count_bits(uncovered & hidden)
    unseen, fitting, lonely = 1, 0, 0
    for rank in range(RANKS):
        unseen += table.unseen[rank]
        neighbours = _fitting(table, rank) & left & ~hidden
        fitting += table.unseen[rank] * (neighbours & uncovered != 0)
        lonely += count_bits(table.places[rank] & left & ~hidden) * (neighbours == 0)
    return float(
        weights[TURNED] * turned
        + weights[OPEN] * count_bits(uncovered)
        + weights[VARIETY] * fitting / unseen
        + weights[GOES_ON] * turned * _unseen_neighbours(table, top) / unseen
        - weights[LONELY] * lonely
    )
