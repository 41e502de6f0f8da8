"""A real Chromium against a real server."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support.chromium import FLAGS, find_chromium
from support.server import serve
from support.table import DESKTOP, Table

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if not Path(path).exists():
            lacking = pytest.fail if os.environ.get("CI") else pytest.skip
            lacking("no Chromium: put `chromium` on PATH, or run `playwright install chromium`")
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One site for all the tests that leave its clock and its boards alone."""
    with serve(tmp_path_factory.mktemp("site"), rate_limit=False) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page for a new visitor. The test fails if any of their scripts throws."""
    contexts, errors = [], []

    def new_visitor(device=DESKTOP, *, site=None, **options):
        defaults = {"service_workers": "block", "reduced_motion": "reduce"}
        context = browser.new_context(base_url=(site or server).url, **defaults | device | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack))
        contexts.append(context)
        return context.new_page()

    yield new_visitor
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sit(visit):
    """Seats a new visitor at a table: `sit("/tripeaks/1", PHONE, settings={"sound": True})`."""

    def at_table(path=None, device=DESKTOP, *, settings=None, lessons=False, **options):
        table = Table(visit(device, **options), touch=device.get("has_touch", False))
        table.prepare(settings, lessons=lessons)
        return table.open(path) if path else table

    return at_table
