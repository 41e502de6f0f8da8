"""The pages that are read: accessible in both themes, at home on a phone, and free of scripts."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.server import serve

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
PATHS = ("/", "/how-to-play", "/about", "/freecell/0", "/offline", "/spider-4")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("reading")) as server:
        yield server.url


@pytest.mark.parametrize(("theme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_and_no_page_scrolls_sideways(browser, url, theme, viewport):
    options = {"color_scheme": theme, "viewport": viewport, "service_workers": "block"}
    with browser.new_context(**options) as context:
        page = context.new_page()
        for path in PATHS:
            page.goto(url + path)
            found = Axe().run(page)
            assert found.violations_count == 0, f"{path}: {found.generate_report()}"
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_without_scripts_the_rules_are_a_click_away_in_the_right_theme(browser, url, theme):
    with browser.new_context(java_script_enabled=False, color_scheme=theme) as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("link", name="Klondike, draw three").click()
        expect(page.get_by_role("heading", name="How to play Klondike, draw three")).to_be_visible()
        expect(page.locator("html")).to_have_css("color-scheme", theme)
