"""Nothing that a sealed game tells depends on a card that has not been seen."""

from random import Random

import pytest

from upcard.contests import sealed
from upcard.contests.errors import RefusedError
from upcard.contests.sealed import Course
from upcard.rules import GAMES, find_game


def with_unseen_cards_shuffled(course, random):
    places = [at for at, card in enumerate(course.seen.split()) if card == "??"]
    pack = list(course.pack)
    for at, other in zip(places, random.sample(places, len(places)), strict=True):
        pack[at] = course.pack[other]
    return Course.of(course.position.game.name, " ".join(pack), " ".join(course.line))


def refusal(course, moves):
    try:
        sealed.advance(course, moves)
    except RefusedError as error:
        return str(error), error.arguments
    return None


@pytest.mark.parametrize("name", GAMES)
def test_answers_are_the_same_however_the_unseen_cards_lie(name):
    random, refused = Random(name), 0
    course = Course.of(name, " ".join(GAMES[name].cards(5)), "")
    while not course.ending and len(course.line) < 60:
        twin = with_unseen_cards_shuffled(course, random)
        assert (twin.seen, twin.ending) == (course.seen, course.ending)
        # One who knows the whole pack sends moves that are legal in it.
        position, batch = course.position, []
        while len(batch) < 4 and (moves := position.legal_moves()):
            batch.append(random.choice(moves))
            position = position.play(batch[-1])
        for moves in (batch, [*batch, "1-2x9"], [*batch[:1], "w-h"]):
            assert refusal(course, moves) == refusal(twin, moves)
            refused += bool(refusal(course, moves))
        course = sealed.advance(course, batch[:1])
    assert refused


def test_a_batch_that_an_unseen_card_cuts_short_is_taken_as_far_as_it_goes():
    game = find_game("spider-1")
    run = ["KS", "QS", "JS", "TS", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S", "AS"]
    # The ace on top of the stock finishes column 1, and an empty column stops the next deal.
    others = {str(column): [card] for column, card in enumerate(run[:9], 2)}
    start = game.position({"1": run[:-1], **others, "s": [*run[9:], *run, "AS"]})
    after = sealed.advance(Course((), (), start), ["s", "s"])
    assert after.line == ("s",)
    assert after.position.tableau[0] == ()


def test_shuffles_are_whole_packs_that_differ():
    game = find_game("spider-4")
    packs = {sealed.shuffled(game) for _ in range(3)}
    assert len(packs) == 3
    assert all(sorted(pack) == sorted(game.pack) for pack in packs)
