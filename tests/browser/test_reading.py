"""The pages that are read: accessible in both themes, at home on a phone, and free of scripts."""

import pytest
from playwright.sync_api import expect
from support.table import DESKTOP, PHONE, axe_findings

PATHS = ("/", "/how-to-play", "/about", "/freecell/0", "/offline", "/spider-4", "/scorpion")


@pytest.mark.parametrize(("theme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_and_no_page_scrolls_sideways(visit, theme, device):
    page = visit(device, color_scheme=theme)
    for path in PATHS:
        page.goto(path)
        assert not axe_findings(page), path
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= device["viewport"]["width"], path


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_without_scripts_the_rules_are_a_click_away_in_the_right_theme(visit, theme):
    page = visit(java_script_enabled=False, color_scheme=theme)
    page.goto("/")
    page.get_by_role("link", name="Klondike, draw three").click()
    expect(page.get_by_role("heading", name="How to play Klondike, draw three")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", theme)
