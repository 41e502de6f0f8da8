"""What is taught in each game. `training/lessons.py` measures what each lesson is worth."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from upcard.locales import Message, message
from upcard.rules import GAMES, Game

WORTH = Path(__file__).parent / "data" / "lessons.json"


class Lesson(NamedTuple):
    code: str
    title: Message
    text: Message
    habits: str = ""
    """Those that it mends, besides any of its own code."""
    only: tuple[str, ...] = ()
    """The variants in which it holds, unless that is all."""

    def mends(self, habit: str) -> bool:
        return habit == self.code or habit in self.habits.split()

    def games(self, family: str) -> list[Game]:
        """It is measured in the first."""
        variants = (game for game in GAMES.values() if game.family == family)
        return [game for game in variants if game.name in self.only or not self.only]


class Worth(NamedTuple):
    """Win rates of the same pupils on the same deals."""

    knowing: float
    unknowing: float
    error: float
    """The standard error of their difference."""
    deals: int


_TURN = message("Turn up cards")
_OPENS = message("Look at what a move uncovers")
_NEEDED = message("Do not hurry cards home")

LESSONS = {
    "tripeaks": [
        Lesson(
            "misses_turn",
            _TURN,
            message(
                "When two cards fit, take the one that turns up more. "
                "Each new card may keep your streak going."
            ),
            "wrong_card",
        ),
        Lesson(
            "shallow_pile",
            message("Clear the low rows first"),
            message(
                "A card low in a peak holds down all those above it. "
                "Take it before one that covers little."
            ),
        ),
        Lesson(
            "strands_card",
            message("Count the ranks"),
            message(
                "A nine leaves only on an eight or a ten. "
                "When most of those are gone, take the nine while you can."
            ),
        ),
        Lesson(
            "draws_early",
            message("Look before you draw"),
            message(
                "The stock never comes back, so each draw is a chance spent. "
                "Check every open card first."
            ),
            "stops_early",
        ),
        Lesson(
            "short_chain",
            message("Trace the streak before you tap"),
            message("When two cards fit, follow each as far as it goes. Start the longer streak."),
        ),
        Lesson(
            "few_ranks",
            message("Keep different ranks open"),
            message(
                "The more ranks lie open, the more draws will fit. "
                "So take a card whose rank shows twice."
            ),
            "plays_early",
        ),
    ],
    "spider": [
        Lesson(
            "off_suit",
            message("Build in suit"),
            message(
                "Only cards of one suit move together. "
                "Join them whenever you can, and mix suits last."
            ),
            only=("spider-2", "spider-4"),
        ),
        Lesson(
            "misses_turn",
            _TURN,
            message(
                "Face-down cards are what stands between you and an empty column. "
                "Prefer the move that turns one up."
            ),
            "shallow_pile misses_column fills_column",
        ),
        Lesson(
            "pins_run",
            message("Move high cards first"),
            message(
                "A card that you cover may no longer move. "
                "So put the nine on the ten before the eight on the nine."
            ),
            "covers_card turns_early",
        ),
        Lesson(
            "deals_early",
            message("Tidy up before each deal"),
            message(
                "Ten new cards will bury whatever you leave undone. "
                "First put in order every card that has a place."
            ),
            "out_of_order misses_run stops_early",
        ),
        Lesson(
            "takes_place",
            _OPENS,
            message(
                "Two cards often want one place. "
                "Give it to the one that frees a card with somewhere to go."
            ),
            "wrong_card",
        ),
        Lesson(
            "few_ranks",
            message("Keep different ranks open"),
            message(
                "A new card needs a place to go. "
                "So cover a rank that shows twice before one that shows once."
            ),
        ),
    ],
    "klondike": [
        Lesson(
            "home_early",
            _NEEDED,
            message(
                "A black five may yet have to hold a red four. "
                "Keep it until the red fours are home, unless moving it turns up a card."
            ),
        ),
        Lesson(
            "shallow_pile",
            message("Dig where most is hidden"),
            message(
                "A deep column takes the longest to clear. "
                "When you can choose, turn up a card there."
            ),
        ),
        Lesson(
            "plays_early",
            message("Leave cards in the stock"),
            message(
                "Drawn one at a time, every card comes round again. "
                "Play one to a column when that lets another card move."
            ),
            "covers_card",
            only=("klondike-1",),
        ),
        Lesson(
            "stock_order",
            message("Keep the stock changing"),
            message(
                "Drawn in threes, the same cards come up on every pass. "
                "Each card that you take brings others within reach."
            ),
            "draws_early",
            only=("klondike-3",),
        ),
        Lesson(
            "needless_gap",
            message("Have a king ready"),
            message(
                "Only a king can fill an empty column. "
                "Until one is waiting, the last card there is more use where it lies."
            ),
            "wrong_king fills_column",
        ),
        Lesson(
            "misses_turn",
            _TURN,
            message(
                "Games are lost with cards still face down. "
                "Give a place to the card that turns one up."
            ),
            "takes_place turns_early wrong_card stops_early",
        ),
    ],
    "freecell": [
        Lesson(
            "out_of_order",
            message("Build runs, and keep them"),
            message(
                "A card on its parent costs you no room. "
                "Put loose cards in order, and leave alone those that are."
            ),
            "covers_card",
        ),
        Lesson(
            "fills_cell",
            message("Keep the cells free"),
            message(
                "Each full cell shortens the run that you can move. "
                "Empty one when you can, and fill one only for a gain."
            ),
        ),
        Lesson(
            "takes_place",
            _OPENS,
            message(
                "One move is seldom enough. Choose the one that frees a card with somewhere to go."
            ),
            "wrong_card stops_early",
        ),
        Lesson(
            "misses_column",
            message("Empty a column"),
            message(
                "An empty column holds a whole run, or doubles the run that you can move. "
                "Work on the shortest one."
            ),
        ),
        Lesson(
            "low_cards",
            message("Find the low cards"),
            message(
                "Nothing goes home until the next card of its suit is free. "
                "Dig for the one that lies nearest the top."
            ),
        ),
        Lesson(
            "fills_column",
            message("Start a column high"),
            message(
                "A king in an empty column has room for twelve cards. A three has room for two."
            ),
        ),
        Lesson(
            "home_early",
            _NEEDED,
            message(
                "A black five may yet have to hold a red four. "
                "Keep it until the red fours are home."
            ),
        ),
    ],
    "pyramid": [
        Lesson(
            "strands_card",
            message("Look for traps"),
            message(
                "A card cannot pair with one that lies on it or under it. "
                "If three sixes cover a seven, keep the fourth six for it."
            ),
        ),
        Lesson(
            "shallow_pile",
            message("Clear the low rows first"),
            message(
                "A card in the middle of a low row holds down the most. "
                "Give it the partner before one that covers little."
            ),
        ),
        Lesson(
            "misses_turn",
            message("Uncover cards"),
            message(
                "A card comes into play once both cards on it are gone. "
                "Prefer the pair that frees one."
            ),
            "wrong_card",
        ),
        Lesson(
            "next_pair",
            _OPENS,
            message(
                "The whole pyramid lies face up. "
                "Choose the pair that frees a king, or a card whose partner is open."
            ),
        ),
        Lesson(
            "wrong_pair",
            message("Prefer pairs inside the pyramid"),
            message(
                "Such a pair clears two cards at once. It also saves the stock’s cards for later."
            ),
        ),
        Lesson(
            "draws_early",
            message("Look before you draw"),
            message(
                "You go through the stock only three times. "
                "Check the stock and the waste against every open card first."
            ),
            "stops_early",
        ),
    ],
}


@cache
def taught(family: str) -> list[tuple[Lesson, Worth]]:
    """The best first, by how many times as many games it wins."""
    measured = json.loads(WORTH.read_bytes()).get(family, {})
    worths = [(each, Worth(**measured[each.code])) for each in LESSONS.get(family, ())]
    return sorted(worths, key=lambda each: each[1].unknowing / each[1].knowing)


def lessons_of(game: Game) -> list[Lesson]:
    return [each for each, _ in taught(game.family) if game in each.games(game.family)]
