import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.daily import timeline

from upcard.contests.verification import verify
from upcard.pools import load_pool
from upcard.rules import DAILY_GAMES, deal
from upcard.store import RefusedError

MINUTE = 60_000


def first_deal(game):
    won = load_pool(game).deals[0]
    return deal(game, won.number), list(won.line)


@pytest.mark.parametrize("game", DAILY_GAMES)
def test_the_server_works_out_moves_and_score(game):
    start, line = first_deal(game)
    win = verify(start, timeline(line, MINUTE), MINUTE)
    assert (win.moves, win.ms) == (len(line), MINUTE)
    assert win.score == start.replay(line).figures().get("score")


def test_undone_moves_cost_nothing_and_a_win_may_be_undone_and_redone():
    start, line = first_deal("tripeaks")
    actions = ["s", "S", "undo", "undo", "redo", "undo", *line, "undo", "undo", "redo", "redo"]
    win = verify(start, timeline(actions, MINUTE), MINUTE)
    assert win.moves == len(line)
    assert [action for _, action in win.events[:3]] == ["s", "s", "undo"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda line: ["1-w", *line], "event 1: illegal move, '1-w': .*cover"),
        (lambda line: ["s", "jump"], "event 2: illegal move, 'jump': not a move"),
        (lambda line: [*line, "s"], "already won"),
        (lambda line: line[:-1], "not won"),
        (lambda line: [*line, "undo"], "not won"),
        (lambda line: [], "not won"),
        (lambda line: ["undo", *line], "event 1: there is no move to undo"),
        (lambda line: ["s", "undo", "s", "redo"], "event 4: there is no move to redo"),
    ],
)
def test_what_is_no_win_is_refused_with_the_reason(spoil, reason):
    start, line = first_deal("tripeaks")
    with pytest.raises(RefusedError, match=reason):
        verify(start, timeline(spoil(line), MINUTE), MINUTE)


def test_time_may_stand_still_but_not_run_backwards():
    start, line = first_deal("tripeaks")
    events = [[MINUTE, move] for move in line]
    assert verify(start, events, MINUTE).ms == MINUTE
    events[5][0] -= 1
    with pytest.raises(RefusedError, match="event 6: time runs backwards"):
        verify(start, events, MINUTE)


def test_a_timeline_may_be_two_seconds_longer_than_the_server_saw():
    start, line = first_deal("tripeaks")
    assert verify(start, timeline(line, MINUTE + 2000), MINUTE).ms == MINUTE + 2000
    with pytest.raises(RefusedError, match="too long"):
        verify(start, timeline(line, MINUTE + 2001), MINUTE)


@pytest.mark.parametrize(("server_ms", "ranked_ms"), [(63_000, MINUTE), (63_001, 60_001)])
def test_the_ranked_time_is_at_least_the_servers_less_three_seconds(server_ms, ranked_ms):
    start, line = first_deal("tripeaks")
    assert verify(start, timeline(line, MINUTE), server_ms).ms == ranked_ms


@pytest.mark.parametrize("game", ["tripeaks", "freecell"])
def test_ten_moves_a_second_is_the_limit_and_moves_home_are_free(game):
    start, line = first_deal(game)
    least = 100 * sum(not move.endswith("-h") for move in line)
    assert verify(start, timeline(line, least), least).moves == len(line)
    with pytest.raises(RefusedError, match="too fast"):
        verify(start, timeline(line, least - 1), MINUTE)


def test_undone_moves_count_towards_the_limit_but_undo_and_redo_do_not():
    start, line = first_deal("tripeaks")
    actions = [*["s", "undo", "redo", "undo"] * 50, *line]
    least = 100 * (50 + sum(not move.endswith("-h") for move in line))
    assert verify(start, timeline(actions, least), least).moves == len(line)
    with pytest.raises(RefusedError, match="too fast"):
        verify(start, timeline(actions, least - 1), MINUTE)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["on", "on", "undo", "redo"]), max_size=40))
def test_any_wandering_along_a_line_ends_at_its_length(choices):
    start, line = first_deal("tripeaks")
    actions, cursor, furthest = [], 0, 0
    for choice in choices:
        if choice == "on" and cursor < len(line):
            actions.append(line[cursor])
            cursor = furthest = cursor + 1
        elif (choice == "undo" and cursor) or (choice == "redo" and cursor < furthest):
            actions.append(choice)
            cursor += 1 if choice == "redo" else -1
    assert verify(start, timeline(actions + line[cursor:], MINUTE), MINUTE).moves == len(line)
