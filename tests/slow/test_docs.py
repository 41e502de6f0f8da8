"""The examples in the manual and in docstrings run, and the manual's links lead somewhere."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

import upcard
from upcard.rules.catalogue import read_games

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MODULES = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("src/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_run(name):
    failed, tried = doctest.testmod(importlib.import_module(name))
    assert (failed, tried > 0) == (0, True)


def test_the_library_page_runs_and_names_everything_public():
    page = ROOT / "docs/python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
    assert [name for name in upcard.__all__ if f"`{name}" not in text_of(page)] == []


def test_the_manual_s_new_game_is_solved_and_advised_on():
    rules = re.search(r"```toml\n(.*?)```", text_of(ROOT / "docs/adding-a-game.md"), re.DOTALL)
    (game,) = read_games("whitehead", rules[1])
    verdicts = {upcard.solve(game.deal(number), quick=True).verdict for number in range(1, 6)}
    assert upcard.Verdict.WINNABLE in verdicts
    assert upcard.advise(upcard.Observation(game.deal(1))).move in game.deal(1).legal_moves()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
