"""What must hold for each sentence of a comparison. It shares no code with what chooses them.

A check is given the move, the two plans with their ends, and what the sentence names.
"""

from itertools import pairwise
from random import Random
from types import SimpleNamespace

from support.tracking import Table, claims
from support.true_steps import in_suit, out_of_order, unseen_stock

import upcard
from upcard.players.people import Persona
from upcard.rules import Observation, shows_card


def suited(table):
    pairs = [pair for pile in table.columns for pair in pairwise(pile)]
    return sum(in_suit(top, under) for under, top in pairs) + table.home // 13 * 12


def open_ranks(table):
    return len({card.rank for card in table.open()} - {table.position.base})


def depth(start, end):
    counts = zip(start.position.face_down, end.position.face_down, strict=True)
    return sum(before for before, after in counts if before != after)


def fits(game, one, other):
    wraps = game.rules.cleared.accepts.wrap and {one.rank, other.rank} == {1, 13}
    return wraps or one.rank in (other.rank - 1, other.rank + 1)


def would_fit(table):
    unseen = Observation(table.position).unseen
    return sum(any(fits(table.game, card, top) for top in table.open()) for card in unseen)


def takers(table, card):
    left = [*Observation(table.position).unseen, *(t for pile in table.columns for t in pile)]
    return sum(fits(table.game, each, card) for each in left if each.rank)


def beneath(table, card):
    """In a shape, by the triangle above its place."""
    name, rules = table.place(card), table.game.rules.named
    if not (place := rules[name].place):
        return table.piles[name][: table.piles[name].index(card)]
    return [
        token
        for other, pile in table.piles.items()
        for token in pile
        if (at := rules[other].place) and 0 < place.row - at.row >= abs(place.x - at.x)
    ]


def comes_up(table, card):
    """Whether drawing alone brings a card to the top of the waste."""
    position, tops = table.position, []
    for _ in range(60):
        tops += position.waste[-1:]
        position = position.play("s") if "s" in position.legal_moves() else position
    return card.card in tops


def no_way_on(position):
    """By the solver, or else by trying every move from the nearest few hundred positions."""
    if not position.has_unknown_cards:
        return upcard.solve(position, quick=True).verdict != "winnable"
    queue, met = [position], {position}
    for each in queue:
        for after in map(each.play, each.legal_moves() if len(met) < 300 else ()):
            if shows_card(position, after):
                return False
            queue += [] if after in met else [after]
            met.add(after)
    return True


def cannot_be_won(table):
    return no_way_on(Observation(table.position).sample(Random(0)))


def no_partner(m, c, a):
    table = m.after
    if any(card.rank + a.other.rank == 13 for card in Observation(table.position).unseen):
        return False
    held = [t for name, pile in table.piles.items() if name != "h" for t in pile]
    return all(
        table.place(each).isdigit()
        and (each in beneath(table, a.other) or a.other in beneath(table, each))
        for each in held
        if each.rank + a.other.rank == 13
    )


def pairs(m, *cards):
    return {m.card, m.onto} == set(cards)


def takes_place(m, c, a):
    wanted = any((each.card, each.onto) == (a.other, a.parent) for each in c.best)
    return m.onto is a.parent and a.other is not m.card and wanted


def blocks(m, c, a):
    """The better plan moves the covered card, as it now cannot."""
    moved = next(each for each in c.best if a.parent in each.cards)
    pile, position = m.after.piles[m.target], m.after.position
    free = position.game.engine.group_size(position.state, int(m.target) - 1)
    return m.onto is a.parent and (not moved.target.isdigit() or a.parent not in pile[-free:])


def may_lie_on(m, card, parent):
    unseen = card.card in Observation(m.before.position).unseen
    return unseen and parent.card in m.before.game.rules.parents(m.before.position.base)[card.card]


def needs_cells(m, c, a):
    home = next(at for at, each in enumerate(c.best) if each.card is a.card and each.target == "h")
    cells = [each.after.position.cells for each in c.best[:home]]
    return any(None not in each and m.card.card not in each for each in cells)


def played(moves, card):
    return any(each.target and card in (each.card, each.onto) for each in moves)


def free_cells(table):
    return table.position.cells.count(None)


OF_THE_MOVED_CARD = {
    "goes_home": lambda m, c, a: (
        m.target == "h" and any((e.card, e.onto) == (a.other, m.card) for e in c.best)
    ),
    "covers_home": lambda m, c, a: (
        m.target == "h"
        and m.after.piles["h" + m.card.suit][-2] is a.other
        and any(each.card is a.other and each.source[0] == "h" for each in c.best)
    ),
    "home_before_unseen": lambda m, c, a: m.target == "h" and may_lie_on(m, a.other, m.card),
    "place_of_unseen": lambda m, c, a: m.onto is a.parent and may_lie_on(m, a.other, a.parent),
    "takes_cell": lambda m, c, a: 0 < free_cells(m.after) < free_cells(m.before),
    "takes_last_cell": lambda m, c, a: (free_cells(m.before), free_cells(m.after)) == (1, 0),
    "takes_gap": lambda m, c, a: m.fills and any(e.fills and e.card is a.other for e in c.best),
    "fills_gap": lambda m, c, a: m.after.gaps < m.before.gaps,
    "fills_only_gap": lambda m, c, a: m.before.gaps == 1 and not any(e.after.gaps for e in c.own),
    "parts": lambda m, c, a: m.under[-1] is a.other and in_suit(m.card, a.other),
    "takes_place": takes_place,
    "pins": lambda m, c, a: blocks(m, c, a) and m.card.suit != a.parent.suit,
    "covers": blocks,
    "could_join": lambda m, c, a: (
        in_suit(m.card, a.other) and any((e.card, e.onto) == (m.card, a.other) for e in c.best)
    ),
    "shifts": lambda m, c, a: (
        comes_up(m.before, a.other) and not comes_up(m.after, a.other) and played(c.best, a.other)
    ),
    "shifts_away": lambda m, c, a: (
        m.source == "w" and played(c.best, a.other) and a.other not in [e.card for e in c.own]
    ),
    "can_wait": lambda m, c, a: unseen_stock(m),
    "spends_link": lambda m, c, a: not c.best and not any(each.turns for each in c.own),
}
COMPARISONS = OF_THE_MOVED_CARD | {
    "both_turn": lambda m, c, a: max(c.own_end.down, c.best_end.down) < m.before.down,
    "stuck": lambda m, c, a: no_way_on(m.after.position),
    "more_turns": lambda m, c, a: 0 < a.count == c.own_end.down - c.best_end.down,
    "more_runs": lambda m, c, a: c.best_end.home >= c.own_end.home + 13,
    "more_columns": lambda m, c, a: c.best_end.gaps > c.own_end.gaps,
    "more_in_suit": lambda m, c, a: 0 < a.count == suited(c.best_end) - suited(c.own_end),
    "more_order": lambda m, c, a: out_of_order(c.best_end) < out_of_order(c.own_end),
    "more_ranks": lambda m, c, a: open_ranks(c.best_end) > open_ranks(c.own_end),
    "deeper": lambda m, c, a: depth(m.before, c.best_end) > depth(m.before, c.own_end),
    "needs_cells": needs_cells,
    "buries": lambda m, c, a: played(c.best, a.card) and not comes_up(m.after, a.card),
    "passes_up": lambda m, c, a: (
        not m.target and a.card in [each.card for each in m.before.playable()]
    ),
    "longer_chain": lambda m, c, a: (
        0 < a.count == sum(map(len, c.own_end.columns)) - sum(map(len, c.best_end.columns))
    ),
    "more_fit": lambda m, c, a: would_fit(c.best_end) == a.best > a.own == would_fit(c.own_end),
    "scarcer": lambda m, c, a: (
        takers(m.before, a.other) == a.best < a.own == takers(m.before, a.card)
    ),
    "buries_more": lambda m, c, a: len(beneath(m.before, a.other)) > len(beneath(m.before, a.card)),
    "passes_pair": lambda m, c, a: (
        not m.target and any(pairs(each, a.card, a.other) for each in m.before.playable())
    ),
    "no_partner": lambda m, c, a: pairs(m, a.card, a.parent) and no_partner(m, c, a),
    "too_few_partners": lambda m, c, a: pairs(m, a.card, a.parent) and cannot_be_won(m.after),
    "takes_partner": lambda m, c, a: (
        pairs(m, a.card, a.partner) and any(pairs(each, a.other, a.partner) for each in c.best)
    ),
    "spends_partner": lambda m, c, a: (
        pairs(m, a.card, a.partner)
        and m.after.place(a.other).isdigit()
        and a.other.rank + a.partner.rank == 13
    ),
    "could_pair_within": lambda m, c, a: (
        a.card.rank + a.other.rank == 13
        and a.other not in beneath(m.before, a.card)
        and m.after.place(a.other).isdigit()
    ),
}


def check_comparison(position, move, comparison):
    """Each sentence's code, and whether it is true. The rule and the trials claim no fact."""
    start, contrast = Table(position), comparison.contrast
    own, best = (start.follow(s.move.text for s in plan) for plan in (contrast.own, contrast.best))
    own_end, best_end = (moves[-1].after if moves else start for moves in (own, best))
    plans = SimpleNamespace(own=own, best=best, own_end=own_end, best_end=best_end)
    move = start.play(move)
    for code, named in claims(comparison.reason, start):
        if code not in ("rule", "trials", "wrong_card"):
            right_card = code not in OF_THE_MOVED_CARD or named.card is move.card
            yield code, bool(right_card and COMPARISONS[code](move, plans, named))


def people_at_play(game, seeds, every=1):
    """What simulated people saw before some of their moves, each with the move."""
    for seed in seeds:
        random, position = Random(seed), game.deal(4_000_000 + seed)
        for move in Persona.at_random(random).play(position, seed)[:200]:
            if random.randrange(every) == 0:
                yield Observation(position).position, move
            position = position.play(move)
