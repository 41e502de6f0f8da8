"""Every reason is checked against the position, by other means than those that chose it."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest
from support.positions import WITH_EACH_OPTION, laid_out, random_walk

from upcard.players import explain
from upcard.rules import Card, Observation, shows_card


def moves_of(position, line):
    """For each move: the positions around it, the card that moves, and the cards under it."""
    moves = []
    for text in line:
        source, _, rest = text.partition("-")
        target, _, size = rest.partition("x")
        piles, after = position.piles(), position.play(text)
        cards, size = piles[source].cards if target else (), int(size or 1)
        onto = piles[target].cards[-1:] if target in piles and target != "h" else ()
        moves.append(
            SimpleNamespace(
                before=position,
                after=after,
                source=source,
                target=target,
                card=cards[-size] if cards else None,
                under=cards[:-size],
                onto=onto[0] if onto else None,
                hidden=piles[source].face_down,
            )
        )
        position = after
    return moves


def playable(position):
    return [moves_of(position, [move])[0] for move in position.legal_moves() if move != "s"]


def turns(move):
    return sum(move.after.face_down) < sum(move.before.face_down)


def free_cards(position):
    engine, state = position.game.engine, position.state
    piles = enumerate(position.tableau)
    return [pile[-1] for at, pile in piles if pile and not engine.is_covered(state, at)]


def frees(m, a):
    return a.freed in free_cards(m[0].after) and (
        m[0].under[-1:] == (a.freed,) or a.freed not in free_cards(m[0].before)
    )


def joins(moves, a):
    in_suit = (a.card.suit, a.card.rank + 1) == (a.parent.suit, a.parent.rank)
    return in_suit and any((move.card, move.onto) == (a.card, a.parent) for move in moves)


def fills(move):
    return move.target.isdigit() and move.onto is None


def blocked(m, card, reached):
    """Whether the plan moves a card as it could not at the start."""
    now = {(move.card, move.target) for move in playable(m[0].before)}
    return any(move.card == card and reached(move) and (card, move.target) not in now for move in m)


def is_safe(m, a):
    position, build = m[0].before, m[0].before.game.rules.tableau.accepts.link
    out = [c for name, pile in position.piles().items() if name[0] != "h" for c in pile.cards]
    return not any(
        card.rank % 13 + 1 == a.card.rank
        and position.base not in (card.rank, a.card.rank)
        and (card.suit == a.card.suit if build == "suit" else card.red != a.card.red)
        for card in [*out, *Observation(position).unseen]
        if card.rank
    )


def deals(m):
    return any(not move.target for move in m) and not m[0].before.game.rules.turned


def draws_to(m, a):
    first = next(at for at, move in enumerate(m) if move.target)
    return first > 0 and a.card in (m[first].card, m[first].onto) and holds(a.idea, m[first:])


TRUTHS = {
    "wins": lambda m, a: m[-1].after.won and len(m) == a.count,
    "deal": lambda m, a: deals(m[:1]) and playable(m[0].before),
    "must_deal": lambda m, a: deals(m[:1]) and not playable(m[0].before),
    "must_draw": lambda m, a: not m[0].target and not playable(m[0].before),
    "look": lambda m, a: m[0].before.redeals_left is None and "??" in m[0].before.stock,
    "hold": lambda m, a: a.card in [move.card for move in playable(m[0].before)],
    "draw_to": draws_to,
    "chain": lambda m, a: (
        all(move.target == "w" for move in m[: a.count]) and m[a.count - 1].card == a.last
    ),
    "opens": lambda m, a: turns(m[0]),
    "only_fit": lambda m, a: len(playable(m[0].before)) == 1,
    "keeps_others": lambda m, a: len(playable(m[0].before)) > 1,
    "king": lambda m, a: a.card.rank == 13,
    "pair_within": lambda m, a: {a.card, a.other} <= set(free_cards(m[0].before)),
    "pair_frees": frees,
    "pair": lambda m, a: a.card.rank + a.other.rank == 13,
    "frees": frees,
    "finishes_run": lambda m, a: any(
        joins([move], a) and sum(move.after.heights) == sum(move.before.heights) + 13 for move in m
    ),
    "empties_to_sort": lambda m, a: all(m[0].before.tableau) and any(map(fills, m)) and joins(m, a),
    "sorts": lambda m, a: not all(m[0].before.tableau) and any(map(fills, m)) and joins(m, a),
    "sorts_to_deal": lambda m, a: deals(m) and joins(m, a),
    "fills_to_deal": lambda m, a: fills(m[0]) and "s" not in m[0].before.legal_moves(),
    "moves_to_deal": lambda m, a: deals(m),
    "prepares_turn": lambda m, a: blocked(m, a.other, turns),
    "digs": lambda m, a: blocked(m, a.other, lambda move: move.target == "h"),
    "home": lambda m, a: m[0].target == "h" and not is_safe(m, a),
    "safe_home": lambda m, a: m[0].target == "h" and is_safe(m, a),
    "empties": lambda m, a: not m[0].after.piles()[m[0].source].cards and m[0].source.isdigit(),
    "reserve": lambda m, a: m[0].before.reserve[-1] == a.card,
    "frees_cell": lambda m, a: m[0].after.cells.count(None) > m[0].before.cells.count(None),
    "joins_suit": lambda m, a: joins(m[:1], a),
    "builds": lambda m, a: m[0].onto == a.parent,
    "parks": lambda m, a: m[0].onto is None and m[0].target != "h",
    "turns_in_suit": lambda m, a: turns(m[0]) and joins(m[:1], a),
    "turns_last": lambda m, a: turns(m[0]) and len(m[0].under) == 1,
    "turns_deepest": lambda m, a: turns(m[0]) and sorted(m[0].before.face_down)[-2] < m[0].hidden,
    "turns": lambda m, a: turns(m[0]),
}
OF_A_LATER_CARD = {
    "hold",
    "draw_to",
    "finishes_run",
    "empties_to_sort",
    "sorts",
    "sorts_to_deal",
}


def holds(reason, moves):
    arguments = SimpleNamespace(**reason.arguments)
    if "card" in reason.arguments and reason.code not in OF_A_LATER_CARD:
        assert arguments.card == moves[0].card
    assert all(each.rank for each in reason.arguments.values() if isinstance(each, Card))
    return bool(TRUTHS[reason.code](moves, arguments))


def random_plans(game, seed):
    """Short lines, each up to a new card at most, from the positions of a careless game."""
    chance = random.Random(seed)
    for position in random_walk(game, seed, 90)[0][::2]:
        start = end = Observation(position).position
        line = []
        for _ in range(chance.choice([1, 2, 5])):
            if not shows_card(start, end) and (legal := end.legal_moves()):
                line.append(chance.choice(legal))
                end = end.play(line[-1])
        if line:
            yield start, tuple(line)


def test_reasons_are_true_in_every_game():
    given = Counter()
    for seed, game in enumerate(WITH_EACH_OPTION * 2, 1):
        for start, line in random_plans(game, seed):
            reason = explain(start, line)
            assert holds(reason, moves_of(start, line)), (start.record(), line, str(reason))
            given[reason.code] += 1
    assert set(TRUTHS) - set(given) <= {code for code, *_ in RARE}


FULL = ["KD"] * 7
RARE = [
    ("wins", laid_out("freecell", "KH QH", home=(13, 13, 11, 13)), "1-h 1-h"),
    (
        "finishes_run",
        laid_out("spider-4", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS", "4H"),
        "2-1",
    ),
    (
        "empties_to_sort",
        laid_out("spider-4", "9H", "TH", "KS 9S 3D", *FULL[1:], "TS"),
        "1-2 3-1 3-10",
    ),
    ("sorts", laid_out("spider-4", "", "KS 9S 3D", "TS"), "2-1 2-3"),
    ("fills_to_deal", laid_out("spider-4", "", "KS 9S", "2H", *FULL, stock="2C " * 10), "2-1 s"),
]


@pytest.mark.parametrize(("code", "start", "line"), RARE, ids=[code for code, *_ in RARE])
def test_a_plan_of_several_moves_is_told_as_one_idea(code, start, line):
    reason = explain(start, tuple(line.split()))
    assert reason.code == code
    assert holds(reason, moves_of(start, line.split()))
