"""The home page, and the guide under each game's table."""

import re

import pytest

from upcard.pools import pool_facts
from upcard.rules import GAMES
from upcard.web.guides.steps import steps
from upcard.web.pages.fixed import page
from upcard.web.templating import Edition


def markup(path):
    return page(path, Edition()).body.decode()


def test_the_home_page_leads_with_two_games_and_links_to_a_page_of_them_all():
    links = re.findall(r'class="tile-link" href="/([^"]+)"', markup("/"))
    assert links[:2] == ["tripeaks", "spider"]
    assert 'href="/games"' in markup("/")
    assert re.findall(r'class="tile-link" href="/([^"]+)"', markup("/games")) == list(GAMES)


@pytest.mark.parametrize(
    ("name", "options", "said", "unsaid"),
    [
        (
            "klondike-3",
            {},
            ["28 cards are laid out", "21 lie face down", "Draw 3", "Only a king"],
            [],
        ),
        ("klondike-1", {"gaps": "any", "redeals": 2}, ["Any card", "2 redeals"], ["Only a king"]),
        ("eight-off", {}, ["8 cells", "4 start full", "All lie face up"], ["doubled", "stock"]),
        ("king-albert", {}, ["reserve has 7", "Every card of the", "come back"], ["cell"]),
        ("black-hole", {}, ["17 columns", "waste has 1 card", "neighbours too"], ["stock has"]),
        ("bakers-dozen", {}, ["Each king", "stays empty", "Only one card"], ["come back"]),
        ("canfield", {"runs": "whole"}, ["whole column", "lowest rank"], ["Any part"]),
        ("pyramid", {"clear": "all"}, ["total 13", "the stock and the waste to win"], ["column"]),
    ],
)
def test_the_rules_in_words_follow_the_file(name, options, said, unsaid):
    text = " ".join(str(each) for step in steps(GAMES[name].with_options(options)) for each in step)
    assert [words for words in said + unsaid if words in text] == said


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_page_has_its_rules_and_the_facts_of_any_pool(game):
    text, facts = markup(f"/{game.name}"), pool_facts(game)
    rules = re.search(r'<ol class="steps">.*?</ol>', text, re.DOTALL)[0]
    assert rules.count("<li>") >= 4
    assert rules in markup("/how-to-play") or not game.leads_family
    assert ("Send every card home" in rules) == (game.rules.cleared.holds == "suit")
    counts = re.findall(r"<strong>([\d,]+)</strong>", text)
    assert counts == ([f"{facts.deals:,}", f"{facts.median:,}"] if facts.deals else [])
