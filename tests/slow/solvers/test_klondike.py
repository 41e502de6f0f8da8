import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count

import pytest
from support.positions import laid_out
from support.search import plain_search

from upcard.rules import Position, deal
from upcard.rules.cards import PACK, check_pack
from upcard.rules.notation import parse_move
from upcard.solvers import Budget, Verdict, search, solve
from upcard.solvers.klondike import choices
from upcard.solvers.klondike.deadlocks import find_deadlocks, new_deadlocks
from upcard.solvers.klondike.state import encode
from upcard.solvers.klondike.verdict import decide

both_games = pytest.mark.parametrize("game", ["klondike-1", "klondike-3"])

HARD_DEAL = 1_000_065
"""In draw three this takes millions of states."""


def lay_out(game, home, *columns, stock="", waste=""):
    """A position from the heights of C, D, H and S, and columns written `face down|face up`."""
    columns = ("|",) * (7 - len(columns)) + columns
    position = laid_out(
        game,
        *(column.replace("|", " ") for column in columns),
        face_down=[len(column.split("|")[0].split()) for column in columns],
        home=home,
        stock=stock,
        waste=waste,
    )
    check_pack([card for pile in position.piles().values() for card in pile.cards], PACK)
    return position


@dataclass(frozen=True)
class Without:
    """A position of a game in which some kind of move is banned."""

    banned: Callable[[Position, str], bool]
    position: Position

    @property
    def won(self):
        return self.position.won

    def legal_moves(self):
        moves = self.position.legal_moves()
        return [move for move in moves if not self.banned(self.position, move)]

    def play(self, move):
        return Without(self.banned, self.position.play(move))


def takes_back(position, move):
    return move.startswith("h")


def splits_a_run(position, move):
    _, source, target, size = parse_move(move)
    if not (source.isdigit() and target.isdigit()):
        return False
    pile = position.piles()[source]
    return size < len(pile.cards) - pile.face_down


def careless_play(game, number):
    """Every tenth position of random play, which also splits runs and takes cards back."""
    rng = random.Random(number)
    position = deal(game, number)
    for played in range(100):
        if played % 10 == 0:
            yield position
        if not (moves := position.legal_moves()):
            return
        position = position.play(rng.choice(moves))


def ending(game, number):
    """A few cards left, at random, in deep columns and a short stock that is partly drawn."""
    rng = random.Random(number)
    home = tuple(rng.randint(7, 10) for _ in range(4))
    cards = [card for card in PACK if card.rank > home[card.ordinal % 4]]
    rng.shuffle(cards)
    stock = [cards.pop() for _ in range(rng.randint(0, 6))]
    columns = []
    for size in range(7, 0, -1):
        column, cards = cards[:size], cards[size:]
        columns.insert(0, " ".join(column[:-1]) + "|" + "".join(column[-1:]))
    drawn = rng.randint(0, len(stock))
    return lay_out(game, home, *columns, stock=stock[drawn:], waste=stock[:drawn])


def verdict_of(position, prunings=choices.ALL_PRUNINGS, limit=50_000):
    return decide(encode(position), Budget(), prunings, limit)[0]


@cache
def lost_positions(game):
    """Lost deals, and the first lost position of games that could have been won."""
    lost = []
    for number in range(1, 301):
        positions = careless_play(game, number)
        lost.append(next((at for at in positions if verdict_of(at) is Verdict.UNWINNABLE), None))
    return [position for position in lost if position]


@cache
def lost_endings(game):
    endings = (ending(game, number) for number in range(500))
    return [position for position in endings if verdict_of(position) is Verdict.UNWINNABLE]


def is_is_deadlocked(position):
    start = encode(position)
    deadlocks = new_deadlocks(start)
    find_deadlocks(start.layout, deadlocks, start.state)
    return bool(deadlocks.lost_with[0])


@pytest.mark.parametrize(("game", "published"), [("klondike-1", 0.905), ("klondike-3", 0.819)])
def test_as_many_deals_are_won_as_is_published(game, published):
    deals = 1000
    verdicts = Counter(verdict_of(deal(game, n), limit=300_000) for n in range(1, deals + 1))
    margin = 3 * (published * (1 - published) / deals) ** 0.5
    assert verdicts[Verdict.UNKNOWN] < 0.03 * deals
    assert verdicts[Verdict.WINNABLE] / deals == pytest.approx(published, abs=margin)


@both_games
@pytest.mark.parametrize("polish", [0, 0.05])
def test_a_card_comes_back_from_home_when_nothing_else_wins(game, polish):
    position = lay_out(game, (13, 13, 9, 12), "|KH", "|KS", "QH TH|JH")
    assert plain_search(Without(takes_back, position)) is None
    assert search(position, Budget(polish)).verdict is Verdict.WINNABLE


@both_games
@pytest.mark.parametrize("polish", [0, 0.05])
def test_a_run_is_split_when_nothing_else_wins(game, polish):
    position = lay_out(game, (10, 12, 8, 10), "QC|JC", "KS KC|JS TH", "KH KD QH JH 9H|QS")
    assert plain_search(Without(splits_a_run, position)) is None
    assert search(position, Budget(polish)).verdict is Verdict.WINNABLE


@both_games
def test_a_plain_search_confirms_small_losses(game):
    confirmed = 0
    for position in lost_endings(game):
        # Only those that are small with no pruning are within the plain search's reach.
        if verdict_of(position, prunings=0, limit=12) is Verdict.UNWINNABLE:
            with suppress(OverflowError):
                assert plain_search(position, limit=300) is None
                confirmed += 1
    assert confirmed >= 12


@both_games
@pytest.mark.parametrize(
    "dropped", ["SAFE_HOME", "LATE_ROOM", "DEADLOCKS", "SHARED_DRAWS", "ALL_PRUNINGS"]
)
def test_a_loss_stays_a_loss_without_a_pruning(game, dropped):
    prunings = choices.ALL_PRUNINGS & ~getattr(choices, dropped)
    for positions in lost_positions(game), lost_endings(game):
        verdicts = Counter(verdict_of(position, prunings) for position in positions)
        assert verdicts[Verdict.WINNABLE] == 0
        assert verdicts[Verdict.UNWINNABLE] >= 15


@both_games
def test_no_position_of_a_win_is_called_is_deadlocked_or_lost(game):
    for number in range(1, 21):
        position = deal(game, number)
        for move in search(position, Budget(0.01)).line:
            assert not is_is_deadlocked(position)
            assert verdict_of(position, limit=2000) is not Verdict.UNWINNABLE
            position = position.play(move)


def test_deadlocks_explain_most_losses_in_draw_one():
    lost = lost_positions("klondike-1")
    assert sum(map(is_is_deadlocked, lost)) > len(lost) / 2


@both_games
def test_polish_shortens_from_any_position_and_keeps_the_verdict(game):
    quick_moves = polished_moves = 0
    for number in range(1, 11):
        for position in careless_play(game, number):
            quick, polished = (search(position, Budget(polish)) for polish in (0, 0.01))
            assert polished.verdict is quick.verdict
            assert len(polished.line) <= len(quick.line)
            quick_moves += len(quick.line)
            polished_moves += len(polished.line)
    assert polished_moves < 0.7 * quick_moves


@both_games
def test_a_line_called_shortest_is_as_short_as_a_plain_search_finds(game):
    position = lay_out(game, (13, 13, 12, 11), "QS|KS", stock="KH")
    solution = solve(position)
    assert solution.shortest
    assert len(solution.line) == plain_search(position) == 5


def test_a_whole_deal_is_not_called_shortest():
    solution = search(deal("klondike-3", 1), Budget(0.05))
    assert solution.verdict is Verdict.WINNABLE
    assert not solution.shortest


def test_a_search_cut_short_is_unknown():
    position = deal("klondike-3", HARD_DEAL)
    assert verdict_of(position, limit=10_000) is Verdict.UNKNOWN
    assert search(position, Budget(deadline=3, clock=count().__next__)).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("readings", [1, 50, 400])
def test_a_deadline_while_shortening_keeps_the_win(readings):
    clock = count()
    budget = Budget(deadline=readings, clock=clock.__next__)
    assert search(deal("klondike-1", 1), budget).verdict is Verdict.WINNABLE
    assert next(clock) <= readings + 3


def test_threads_get_the_same_answers():
    def answer(number):
        return search(deal("klondike-3", number), Budget(0.02))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(1, 13))) == list(map(answer, range(1, 13)))
