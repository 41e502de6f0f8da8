"""What every player promises: legal plans, no peeking, the same answer again, and no circles."""

import random

import pytest
from support.positions import random_walk

from upcard import find_game, players
from upcard.players.evaluator import weigh
from upcard.players.planning import current_plan, fresh_plan
from upcard.players.registry import player_name
from upcard.players.spider.route import shortest
from upcard.rules import Observation, seen_pack, shows_card

LIGHT = 1 / 64
SPECIALISED = [
    ("tripeaks", {}, "tripeaks"),
    ("tripeaks", {"wrap": False, "peaks": "shown"}, "tripeaks"),
    ("golf", {"kings": "stop"}, "tripeaks"),
    ("spider-1", {}, "spider"),
    ("spider-2", {"deal": "relaxed"}, "spider"),
    ("spider-4", {}, "spider"),
    ("klondike-1", {"scoring": "vegas"}, "klondike"),
    ("klondike-3", {}, "klondike"),
    ("pyramid", {}, "pyramid"),
    ("pyramid", {"redeals": 0}, "pyramid"),
    ("freecell", {}, "solver"),
]
GENERIC = [
    ("klondike-3", {"redeals": 2}, "generic"),
    ("pyramid", {"clear": "all"}, "generic"),
    *((name, {}, "generic") for name in ("yukon", "scorpion", "forty-thieves", "canfield")),
    *((name, {}, "generic") for name in ("aces-up", "fortunes-favor")),
]
GAMES = [find_game(name, options) for name, options, _ in SPECIALISED + GENERIC]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


@pytest.mark.parametrize(("name", "options", "player"), SPECIALISED + GENERIC)
def test_a_player_takes_only_the_rules_that_it_knows(name, options, player):
    assert player_name(find_game(name, options).deal(1)) == player


@every_game
def test_advice_is_the_same_whatever_the_unseen_cards_are(game):
    _, moves = random_walk(game, 3, 4)
    observation = Observation(game.deal(3), moves)
    hidden = seen_pack(game.cards(3), observation.position)
    answers = []
    for start in (game.deal(3), observation.sample_start(random.Random(1)), game.deal(hidden)):
        fresh_plan.cache_clear()
        answers.append(players.advise(Observation(start, moves)))
    assert answers[0].move
    assert answers[0] == answers[1] == answers[2]


@every_game
def test_a_plan_from_any_position_is_legal_and_ends_at_the_first_new_card(game):
    positions, _ = random_walk(game, 5, 60)
    for position in positions[::6]:
        seen = Observation(position).position
        found, estimates = fresh_plan(seen, LIGHT), weigh(seen, seen.legal_moves()[:3], LIGHT)
        assert all(0 <= each.chance <= 1 and each.error >= 0 for each in estimates.values())
        if found.line:
            end = position.replay(found.line)
            assert not shows_card(position, position.replay(found.line[:-1]))
            assert end.won or shows_card(position, end)


@every_game
def test_following_the_advice_plays_the_game_that_autoplay_does(game):
    start = game.deal(2)
    won, line = players.autoplay(start, LIGHT)
    assert start.replay(line).won == won
    for made in range(len(line) + 1):
        plan = current_plan(Observation(start, line[:made]), LIGHT)
        assert plan.line[:1] == line[made : made + 1]


@every_game
@pytest.mark.parametrize("strays", [1, 4])
def test_advice_after_stray_moves_never_goes_in_circles(game, strays):
    start, chance = game.deal(4), random.Random(strays)
    line = players.autoplay(start, LIGHT).line
    moves = list(line[: len(line) // 2])
    position = start.replay(moves)
    for _ in range(strays):
        moves += [chance.choice(legal)] if (legal := position.legal_moves()) else []
        position = start.replay(moves)
    met = {Observation(position).position}
    while len(met) < 60 and (plan := current_plan(Observation(start, moves), LIGHT)).line:
        moves.append(plan.line[0])
        position = position.play(moves[-1])
        assert Observation(position).position not in met
        met.add(Observation(position).position)


@every_game
def test_choices_begin_with_the_move_and_fall(game):
    start = game.deal(6)
    advice = players.advise(Observation(start), seconds=0.05)
    moves, chances = zip(*advice.choices, strict=True)
    assert (moves[0], chances[0]) == (advice.move, advice.chance)
    assert list(chances) == sorted(chances, reverse=True)
    assert len(set(moves)) == len(moves)
    assert set(moves) <= set(start.legal_moves())


def test_a_won_game_and_a_lost_one_get_no_move():
    game = find_game("tripeaks")
    last = game.position({"1": "5H", "w": "4S"})
    assert players.advise(Observation(last)).record()["line"] == "1-w"
    assert players.advise(Observation(last, "1-w")).record() == {
        "chance": 1,
        "line": "",
        "choices": [],
    }
    lost = players.advise(Observation(game.position({"1": "9H", "w": "4S"})))
    assert (lost.move, lost.chance) == (None, 0)


def test_a_move_that_throws_a_sure_win_away_is_judged_beyond_its_noise():
    position = find_game("tripeaks").position({"1": "5H", "2": "6D", "w": "4S", "s": "KS"})
    advice, seen = players.advise(Observation(position)), Observation(position).position
    assert (advice.line, advice.chance) == (("1-w", "2-w"), 1)
    assert dict(advice.choices)["s"] < 0.1
    best, played = weigh(seen, ["1-w", "s"], 1 / 8).values()
    assert best.chance - played.chance > 0.9 > 10 * (best.error + played.error)


def test_spider_takes_the_shortest_way_to_the_position_that_it_plans():
    start = find_game("spider-1").position(
        {"1": "KS QS JS TS 9S", "2": "8S", "3": "7S", "4": "6S 5S 4S 3S 2S AS"}
    )
    assert shortest(start, ("3-5", "2-6", "6-1", "5-1")) == ("2-1", "3-1")


@pytest.mark.parametrize(
    ("name", "deals", "least"),
    [("tripeaks", 60, 24), ("spider-1", 10, 8), ("spider-2", 20, 9), ("klondike-1", 20, 10)],
)
def test_even_a_light_setting_wins_far_more_than_careless_play(name, deals, least):
    game = find_game(name)
    assert sum(players.autoplay(game.deal(n), LIGHT).won for n in range(1, deals + 1)) >= least
