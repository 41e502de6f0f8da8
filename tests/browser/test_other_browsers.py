"""Firefox and WebKit: a game by taps and drags, and every kind of page without an error."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.server import serve
from support.table import PILES, POINT, seen_piles

import upcard
from upcard.locales.languages import SOURCE
from upcard.pools import load_pool
from upcard.rules.notation import parse_move
from upcard.web.assets import release
from upcard.web.pages.fixed import PATHS
from upcard.web.resource import Resource

# WebKit's driver has no console, so the first script of every page also collects its errors.
FIRST_SCRIPT = "js/theme.js"
COLLECTOR = b"""window.errors = [];
addEventListener("error", (it) => errors.push(it.message ?? it.target.outerHTML), true);
addEventListener("unhandledrejection", (it) => errors.push(String(it.reason)));
"""


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no `{name}` on PATH")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = release(SOURCE).files
    collecting = Resource(COLLECTOR + files[FIRST_SCRIPT].body, "text/javascript")
    with (
        pytest.MonkeyPatch.context() as patch,
        serve(tmp_path_factory.mktemp("site"), rate_limit=False) as site,
    ):
        patch.setitem(files, FIRST_SCRIPT, collecting)
        patch.setenv("SE_OFFLINE", "true")
        yield site.url


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, url):
    with request.param() as started:
        started.set_window_size(900, 800)
        yield started


def call(driver, function, argument=None):
    return driver.execute_script(f"return ({function})(arguments[0])", argument)


def wait_for(driver, selector):
    wait = WebDriverWait(driver, 30, poll_frequency=0.05)
    return wait.until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))


def test_every_kind_of_page_opens_without_an_error(driver, url):
    pages = [path for path in PATHS if path[1:] not in upcard.GAMES]
    for path in (*pages, "/spider-2", "/pyramid", "/canfield", "/daily"):
        driver.get(url + path)
        if driver.find_elements(By.ID, "table"):
            wait_for(driver, "#table[data-ready] [data-card]")
        assert driver.execute_script("return errors") == [], path
    current = wait_for(driver, ".site-nav [aria-current]")
    assert current.value_of_css_property("text-decoration-line") == "underline"


def test_a_game_is_won_by_taps_and_drags(driver, url):
    deal = min(load_pool("tripeaks").deals[:200], key=lambda deal: deal.par)
    driver.get(f"{url}/tripeaks/{deal.number}")
    wait_for(driver, "#table[data-ready]")
    position = upcard.deal("tripeaks", deal.number)
    WebDriverWait(driver, 30).until(lambda _: call(driver, "() => !document.getAnimations()[0]"))
    for index, move in enumerate(map(parse_move, deal.line)):
        actions = ActionBuilder(driver, duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(*call(driver, POINT, [move.source, 0])).pointer_down()
        if move.target and index % 2:
            pointer.move_to_location(*call(driver, POINT, [move.target, 0]))
        pointer.pointer_up()
        actions.perform()
        position = position.play(move.text)
        assert call(driver, PILES) == seen_piles(position), move.text
    wait_for(driver, "#win-dialog[open]")
    assert driver.execute_script("return errors") == []
