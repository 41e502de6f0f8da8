import gzip
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from upcard.rules.cards import PACK
from upcard.web.assets import FOLDER

SPRITE = (FOLDER / "deck.svg").read_text()
ELEMENTS = list(ElementTree.fromstring(SPRITE).iter())
BY_ID = {element.get("id"): element for element in ELEMENTS if element.get("id")}


def test_the_sprite_is_what_the_drawings_compose():
    script = runpy.run_path(str(Path(__file__).parents[3] / "art" / "deck.py"))
    is_current = script["compose"]() == SPRITE  # Spares pytest a diff of one huge line.
    assert is_current, "run `python art/deck.py`"


def test_it_holds_every_face_the_suits_and_the_backs():
    wanted = {f"{card}{size}" for card in PACK for size in ("", "-large", "-small")}
    wanted |= {f"suit-{suit}" for suit in "CDHS"}
    wanted |= {f"back-{name}" for name in ("lattice", "peaks", "web", "waves")}
    wanted |= {element.get("href")[1:] for element in ELEMENTS if element.get("href")}
    assert BY_ID.keys() == wanted


@pytest.mark.parametrize("suit", "CDHS")
def test_a_number_card_has_as_many_pips_as_its_rank(suit):
    for count, rank in enumerate("23456789T", 2):
        signs = BY_ID[rank + suit][-1].get("d").count("M")
        assert signs == count + 1, "one more for the index"


def test_it_is_small_and_uses_only_what_an_external_use_can_draw():
    assert {element.tag.partition("}")[2] for element in ELEMENTS} == {
        *("svg", "defs", "g", "use"),
        *("path", "rect", "circle"),
    }
    assert "style=" not in SPRITE
    assert len(gzip.compress(SPRITE.encode())) <= 22_000
