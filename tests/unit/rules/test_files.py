"""A rules file is refused with its name, the key and the choices, or else makes a sound game."""

import pickle
import random
import re
from dataclasses import dataclass, replace

import pytest
from support.positions import random_walk

from upcard import GAMES, UpcardError, find_game
from upcard.formats.records import parse_record
from upcard.players.evaluator import is_fitted
from upcard.pools import load_pool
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
        ("freecell", "piles = 8", "piles = ", "Invalid value (at line 13"),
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
        ("black-hole", '"AS"', '"AX"', "deal[1].cards: 'AX' is not a card"),
        ("black-hole", '"AS"', '"AS AS"', "deal[1].cards names AS more often than the pack"),
        ("beleaguered-castle", "AC AD", "2C AD", "deal[1].cards may name only aces"),
        ("king-albert", "cards = 7", "cards = 9", "deal[2].cards must be a number from 1 to 8"),
        ("fan", "empty =", 'refill = "waste"\nempty =', 'tableau.refill = "waste" needs stock'),
        ("aces-up", "piles = 4", 'piles = 4\nbuild = "any"', 'needs tableau.build = "none"'),
        ("fan", 'title = "Fan"', 'title = " "', "title needs 1 to 60 characters"),
        ("golf", "redeals = 0", "redeals = 1", "stock.redeals needs"),
        ("pyramid", "cards = 28", "cards = 27", "one card for each of the 28 places"),
    ],
)
def test_a_wrong_file_is_refused_by_its_key(family, old, new, message):
    assert old in TEXTS[family]
    with pytest.raises(RulesFileError, match=f"^{family}.toml: .*{re.escape(message)}"):
        read_games(family, TEXTS[family].replace(old, new))


@pytest.mark.parametrize("family", TEXTS)
def test_each_file_that_ships_passes_the_checks_with_all_its_options(family):
    names = [game.name for game in read_games(family, TEXTS[family])]
    assert names == [name for name, game in GAMES.items() if game.family == family]


def test_a_game_is_found_by_its_path_and_crosses_to_another_process_without_it(tmp_path):
    path = tmp_path / "golf.toml"
    path.write_text(TEXTS["golf"].replace("piles = 7", "piles = 5"))
    game = find_game(str(path), {"wrap": True})
    assert (game.key, game.engine.columns) == ("golf?wrap=true", 5)
    assert game.default is find_game(path) is not find_game("golf")
    assert not load_pool(game.default).deals
    assert not is_fitted(game)
    assert parse_record(game.deal(3).record(), game).start == game.deal(3)
    pickled = pickle.dumps(game.deal(3))
    path.unlink()
    read_games.cache_clear()
    assert pickle.loads(pickled).record() == game.deal(3).record()


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "cannot read"), (b"\xff\xfe", "UTF-8"), (b"#" * 70_000, "limit of 65,536 bytes")],
    ids=["missing", "binary", "long"],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, content, message):
    path = tmp_path / "mine.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(RulesFileError, match=message) as refusal:
        find_game(path)
    assert "mine.toml" in str(refusal.value)


def test_a_record_cannot_name_a_file():
    with pytest.raises(UpcardError, match="unknown game"):
        parse_record({"game": str(FOLDER / "golf.toml"), "number": 1})


def test_nothing_that_answers_requests_can_read_a_rules_file():
    sources = [path for part in ("web", "store") for path in (FOLDER.parent / part).rglob("*.py")]
    assert sources
    assert [path.name for path in sources if "find_game" in path.read_text()] == []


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
        sinks_queens: bool = False

    game = GAMES["freecell"]
    known = " ".join(unknown_terms(game, ""))
    for change, terms in (
        (lambda pile: Later(**vars(pile)), []),
        (lambda pile: Later(**vars(pile), sinks_queens=True), ["column.sinks_queens=True"]),
        (lambda pile: replace(pile, accepts=Build("alternate", "ace")), ["Build.gap=ace"]),
        (
            lambda pile: replace(pile, accepts=Build("alternate")) if pile.name == "3" else pile,
            ["column.unlike"],
        ),
    ):
        assert unknown_terms(with_columns(game, change), known) == terms
