"""The home page, and the guide under each game's table."""

import re

import pytest

from upcard.pools import pool_facts
from upcard.rules import GAMES
from upcard.web.pages.fixed import page
from upcard.web.templating import Edition


def markup(path):
    return page(path, Edition()).body.decode()


def test_the_home_page_leads_with_two_games_and_links_every_family():
    links = re.findall(r'class="tile-link" href="/([^"]+)"', markup("/"))
    assert links[:2] == ["tripeaks", "spider"]
    assert sorted(links) == sorted({"daily", *(game.family for game in GAMES.values())})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_page_has_its_rules_and_the_facts_of_any_pool(game):
    text, facts = markup(f"/{game.name}"), pool_facts(game)
    rules = re.search(r'<ol class="steps">.*?</ol>', text, re.DOTALL)[0]
    assert rules.count("<li>") >= 5
    assert rules in markup("/how-to-play")
    counts = re.findall(r"<strong>([\d,]+)</strong>", text)
    assert counts == ([f"{facts.deals:,}", f"{facts.median:,}"] if facts.deals else [])
