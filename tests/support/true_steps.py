"""What must hold for each sentence of a plan. It shares no code with what chooses them.

A check is given the move, the moves from it on, and what the sentence names.
"""

from itertools import pairwise

from support.tracking import Table, claims

from upcard.players.reasons import ideas
from upcard.rules import Observation


def in_suit(card, parent):
    return parent is not None and (card.suit, card.rank + 1) == (parent.suit, parent.rank)


def puts(m, a):
    return (m.card, m.onto) == (a.card, a.parent)


def joins(m, a):
    return puts(m, a) and in_suit(a.card, a.parent)


def comes_off(m, rest):
    return any(each.card is m.card and each.target.isdigit() for each in rest[1:])


def frees(m, card):
    """It lay under the card that moved, and can now be played from there."""
    if m.before.game.rules.tableau.role == "place":
        return card in m.after.open() and card not in m.before.open()
    pile, lifted = m.after.piles[m.source], m.after.position
    free = lifted.game.engine.group_size(lifted.state, lifted.game.engine.index[m.source])
    return card in pile[-free:] or (m.source == "w" and card.card == pile[-1].card)


def makes_place(m, rest, a):
    opened = set(m.after.open()) - set(m.before.open())
    return any(each.card is a.other and each.onto in opened for each in rest[1:])


def makes_room(m, rest, a):
    used = any(each.card is a.other and each.target == m.source for each in rest[1:])
    return used and not m.after.piles[m.source]


def later_joins(m, rest, a):
    return any(joins(each, a) for each in rest[1:]) and not m.before.put(a.card, a.parent)


def needs_gap(m, rest, a):
    """With its moves to empty columns left out, the plan does not get there."""
    table = m.before
    for each in rest:
        move = None if each.fills or not each.onto else table.put(each.card, each.onto)
        table = move.after if move else table
        if puts(each, a):
            return not move and later_joins(m, rest, a)
    return False


def is_safe(m):
    position, link = m.before.position, m.before.game.rules.tableau.accepts.link
    out = [t.card for name, pile in m.before.piles.items() if name[0] != "h" for t in pile]
    return not any(
        card.rank % 13 + 1 == m.card.rank
        and position.base not in (card.rank, m.card.rank)
        and {"suit": card.suit == m.card.suit, "alternate": card.red != m.card.card.red}.get(
            link, 1
        )
        for card in [*out, *Observation(position).unseen]
        if card.rank
    )


def deals(m):
    return not m.target and not m.before.game.rules.turned


def draws(m):
    return not m.target and m.before.game.rules.turned


def draws_to(m, rest, a):
    """The card is the next that the plan plays from the stock or the waste."""
    for each in rest:
        ends = ((each.source, each.card), (each.target, each.onto))
        if taken := [card.card for pile, card in ends if each.target and pile in ("s", "w")]:
            return draws(m) and a.card.card in taken
    return False


def chain(m, rest, a):
    played = [each.card for each in rest if each.target == "w"]
    return (played[0], played[-1], len(played)) == (a.card, a.last, a.count)


def out_of_order(table):
    goes_on = table.game.rules.parents(table.position.base)
    pairs = [pair for pile in table.columns for pair in pairwise(pile)]
    return sum(under.card not in goes_on[top.card] for under, top in pairs if under.rank)


def shifts_stock(m, rest, a):
    """A whole pass shows other cards than it would have."""

    def tops(table):
        cards = [token.card for token in table.piles["w"] + table.piles["s"][::-1]]
        count = table.game.rules.turned
        return cards[count - 1 :: count] + cards[-1:]

    return m.source == "w" and tops(m.before) != tops(m.after)


def unseen_stock(m):
    return m.before.position.redeals_left is None and "??" in m.before.position.stock


OF_THE_MOVED_CARD = {
    "chain": chain,
    "goes_on": lambda m, rest, a: m.target == "w" and m.before.position.state.streak,
    "plays": lambda m, rest, a: m.target == "w",
    "discards": lambda m, rest, a: (
        (m.target, a.other.suit) == ("h", m.card.suit)
        and a.other in [pile[-1] for pile in m.before.columns if pile]
        and (a.other.rank - 2) % 13 > (m.card.rank - 2) % 13
    ),
    "opens": lambda m, rest, a: m.turns,
    "frees": lambda m, rest, a: frees(m, a.freed),
    "only_fit": lambda m, rest, a: len(m.before.playable()) == 1,
    "keeps_others": lambda m, rest, a: len(m.before.playable()) > 1,
    "king": lambda m, rest, a: m.card.rank == 13,
    "pair_within": lambda m, rest, a: {a.card, a.other} <= set(m.before.open()),
    "pair_frees": lambda m, rest, a: m.onto is a.other and frees(m, a.freed),
    "pair": lambda m, rest, a: m.onto is a.other,
    "finishes_run": lambda m, rest, a: joins(m, a) and m.after.home == m.before.home + 13,
    "joins_suit": lambda m, rest, a: joins(m, a) and not comes_off(m, rest),
    "fills_to_deal": lambda m, rest, a: (
        m.fills and "s" not in m.before.position.legal_moves() and deals(rest[-1])
    ),
    "home": lambda m, rest, a: m.target == "h" and not is_safe(m),
    "safe_home": lambda m, rest, a: m.target == "h" and is_safe(m),
    "sends_home": lambda m, rest, a: m.target == "h",
    "from_home": lambda m, rest, a: m.source[0] == "h" and puts(m, a),
    "reserve": lambda m, rest, a: m.source == "r",
    "frees_cell": lambda m, rest, a: (
        m.after.position.cells.count(None) > m.before.position.cells.count(None)
    ),
    "builds": lambda m, rest, a: puts(m, a),
    "puts_on": lambda m, rest, a: puts(m, a) and not comes_off(m, rest),
    "puts_back": lambda m, rest, a: (
        puts(m, a) and any(e.card is a.card and e.under[-1:] == [a.parent] for e in m.earlier)
    ),
    "orders": lambda m, rest, a: puts(m, a) and out_of_order(m.after) < out_of_order(m.before),
    "parks_on": lambda m, rest, a: puts(m, a) and comes_off(m, rest),
    "parks_in_gap": lambda m, rest, a: m.fills and comes_off(m, rest),
    "fills": lambda m, rest, a: m.fills and not comes_off(m, rest),
    "parks": lambda m, rest, a: m.card.card in m.after.position.cells,
    "turns_in_suit": lambda m, rest, a: m.turns and joins(m, a),
    "turns_last": lambda m, rest, a: m.turns and len(m.under) == 1,
    "turns_deepest": lambda m, rest, a: (
        m.turns and sorted(m.before.position.face_down)[-2] < len(m.under)
    ),
    "turns": lambda m, rest, a: m.turns,
}
STEPS = OF_THE_MOVED_CARD | {
    "wins": lambda m, rest, a: rest[-1].after.position.won and len(rest) == a.count,
    "deal": lambda m, rest, a: deals(m) and m.before.playable(),
    "must_deal": lambda m, rest, a: deals(m) and not m.before.playable(),
    "draw": lambda m, rest, a: draws(m) and m.before.playable(),
    "must_draw": lambda m, rest, a: draws(m) and not m.before.playable(),
    "look": lambda m, rest, a: draws(m) and unseen_stock(m),
    "hold": lambda m, rest, a: draws(m) and a.card in [each.card for each in m.before.playable()],
    "draw_to": draws_to,
    "redeal_to": lambda m, rest, a: draws_to(m, rest, a) and not m.after.piles["w"],
    "draw_past": lambda m, rest, a: draws_to(m, rest, a) and m.before.piles["w"][-1] is a.other,
    "prepares_run": lambda m, rest, a: rest[-1].after.home >= m.before.home + 13,
    "prepares_turn": lambda m, rest, a: rest[-1].turns and rest[-1].card is a.card,
    "digs": lambda m, rest, a: (
        any(each.card is a.card and each.target == "h" for each in rest[1:])
        and not any(each.card is a.card and each.target == "h" for each in m.before.playable())
    ),
    "prepares_suit": later_joins,
    "sorts": needs_gap,
    "prepares_gap": lambda m, rest, a: (
        m.before.piles[str(a.column)] and any(not each.after.piles[str(a.column)] for each in rest)
    ),
    "that_turns": lambda m, rest, a: m.turns,
    "that_frees": lambda m, rest, a: frees(m, a.other),
    "makes_place": makes_place,
    "column_for": lambda m, rest, a: m.source.isdigit() and makes_room(m, rest, a),
    "cell_for": lambda m, rest, a: m.source.isalpha() and makes_room(m, rest, a),
    "lets_home": lambda m, rest, a: (
        (m.target, m.card.suit, m.card.rank % 13 + 1) == ("h", a.other.suit, a.other.rank)
        and any(each.card.card == a.other.card for each in rest if each.target == "h")
    ),
    "empties": lambda m, rest, a: m.after.gaps > m.before.gaps,
    "shifts_stock": shifts_stock,
}


def check_steps(position, line):
    """Each sentence's code, and whether it is true."""
    moves = Table(position).follow(line)
    steps = [step for idea in ideas(position, line) for step in idea.steps]
    for at, (move, step) in enumerate(zip(moves, steps, strict=True)):
        move.earlier = moves[:at]
        for code, named in claims(step, move.before):
            right_card = code not in OF_THE_MOVED_CARD or named.card is move.card
            yield code, bool(right_card and STEPS[code](move, moves[at:], named))
