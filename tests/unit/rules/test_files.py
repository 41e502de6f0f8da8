"""A rules file is refused with its name, the key and the choices, or else makes a sound game."""

import random
import re
from dataclasses import dataclass, replace

import pytest
from support.positions import random_walk

from upcard import GAMES, UpcardError
from upcard.formats.records import parse_record
from upcard.rules.catalogue import FOLDER, read_games
from upcard.rules.schema import RulesFileError
from upcard.rules.tables import Build, PileRules
from upcard.rules.vocabulary import unknown_terms

TEXTS = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.toml"))}


@pytest.mark.parametrize(
    ("family", "old", "new", "message"),
    [
        (
            "freecell",
            'build = "alternate"',
            'build = "colour"',
            'tableau.build cannot be \'colour\': choose from "none", "alternate", "suit", "any"',
        ),
        ("freecell", "build =", "biuld =", "no key 'tableau.biuld': choose from piles, shape, "),
        ("freecell", "[foundations]", "[foundation]", "no key 'foundation': choose from pack, "),
        (
            "freecell",
            "cells = 4\n",
            "cells = 9\n",
            "cells cannot be 9: write a whole number from 0 to 8",
        ),
        ("freecell", "cells = 4\n", "cells = true\n", "cells cannot be true"),
        (
            "freecell",
            "supermoves = true",
            "supermoves = 1",
            "supermoves cannot be 1: choose from true",
        ),
        ("freecell", 'title = "FreeCell"', "", "title is missing: write text"),
        ("freecell", "piles = 8", "piles = ", "Invalid value (at line 12"),
        ("freecell", "cards = 52", "cards = 50", "deal has 50 cards, and the pack 52"),
        ("freecell", "5, 6]", '5, "six"]', "with options.cells = six, cells cannot be 'six'"),
        (
            "freecell",
            'sets = "cells"',
            'sets = "cels"',
            "with options.cells = 0, there is no key 'cels'",
        ),
        ("klondike", "stock.draw = 3", "stock.drew = 3", "in variants.klondike-3, there is no key"),
        (
            "klondike",
            '"klondike-1"\n',
            '"one"\n',
            "default_variant cannot be 'one': choose from klon",
        ),
        (
            "klondike",
            "home = 5,",
            "hom = 5,",
            "with options.scoring = vegas, there is no key 'score.hom'",
        ),
        ("klondike", "5, 6, 7]", "5, 6]", "deal[1].cards needs a number for each of 7 piles"),
        (
            "klondike",
            "4, 5, 6]",
            "4, 5, 7]",
            "tableau.face_down[7] leaves that column no card face up",
        ),
        ("spider", 'suits = "HS"', 'suits = "HX"', 'pack.suits must be some of "CDHS"'),
        ("golf", "redeals = 0", "redeals = 1", "stock.redeals needs"),
        ("pyramid", "cards = 28", "cards = 27", "one card for each of the 28 places"),
    ],
)
def test_a_wrong_file_is_refused_by_its_key(family, old, new, message):
    assert old in TEXTS[family]
    with pytest.raises(RulesFileError, match=f"^{family}.toml: .*{re.escape(message)}"):
        read_games(family, TEXTS[family].replace(old, new))


def test_a_file_with_any_line_changed_is_refused_or_plays():
    chance, lines = random.Random(1), "".join(TEXTS.values()).splitlines()
    pairs = [line for line in lines if re.match(r"\w+ = [^\"]|\w+ = \"\w", line)]
    played = 0
    for _ in range(1200):
        own = chance.choice(list(TEXTS.values())).splitlines()
        at, donor = chance.randrange(len(own)), chance.choice(pairs)
        swapped = own[at].partition("=")[0] + "=" + donor.partition("=")[2]
        own[at] = chance.choice(["", swapped, f"{own[at]}\n{donor}"])
        try:
            game = read_games("mine", "\n".join(own))[-1]
        except UpcardError:
            continue
        end = random_walk(game, 1, steps=12)[0][-1]
        assert parse_record(end.record() | {"game": None}, game).start == end
        played += 1
    assert played > 100


def with_columns(game, change):
    piles = tuple(change(pile) if pile.role == "column" else pile for pile in game.rules.piles)
    changed = replace(game)
    vars(changed)["rules"] = replace(game.rules, piles=piles)
    return changed


def test_a_rule_that_is_added_later_is_unknown_to_code_that_does_not_list_it():
    @dataclass(frozen=True)
    class Later(PileRules):
        sinks_kings: bool = False

    game = GAMES["freecell"]
    known = " ".join(unknown_terms(game, ""))
    for change, terms in (
        (lambda pile: Later(**vars(pile)), []),
        (lambda pile: Later(**vars(pile), sinks_kings=True), ["column.sinks_kings=True"]),
        (lambda pile: replace(pile, accepts=Build("alternate", "none")), ["Build.gap=none"]),
        (
            lambda pile: replace(pile, accepts=Build("alternate")) if pile.name == "3" else pile,
            ["column.unlike"],
        ),
    ):
        assert unknown_terms(with_columns(game, change), known) == terms
