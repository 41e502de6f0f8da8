import html
import re
from dataclasses import replace
from functools import cache

import pytest

from upcard.locales.languages import SOURCE
from upcard.pools import pool_facts
from upcard.rules import GAMES
from upcard.web import templating
from upcard.web.assets import release
from upcard.web.pages import fixed


@cache
def fetch(client, path):
    return client.get(path, headers={"accept-encoding": "identity"})


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


@pytest.mark.parametrize("path", fixed.PATHS)
def test_every_link_picture_and_script_of_a_page_exists_on_this_site(client, path):
    page = fetch(client, path)
    assert page.status_code == 200
    for link in set(re.findall(r'(?:href|src)="((?!\?lang=)[^"]*)"', page.text)):
        target, _, anchor = link.partition("#")
        assert re.match(r"/(?!/)|#", link), f"{link} leaves the site"
        response = fetch(client, target or path)
        assert response.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in response.text, link


def test_a_page_is_compressed_revalidated_and_answers_head(client):
    page = client.get("/about")
    assert page.headers["content-encoding"] == "br"
    assert page.headers["cache-control"] == "no-cache"
    assert "set-cookie" not in page.headers

    known = {"if-none-match": page.headers["etag"]}
    assert client.get("/about", headers=known).status_code == 304
    assert client.get("/how-to-play", headers=known).status_code == 200

    head = client.head("/about")
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["content-length"] == page.headers["content-length"]


@pytest.mark.parametrize(
    ("path", "game"),
    [
        ("/spider", "spider-2"),
        ("/KLONDIKE/7", "klondike-1"),
        ("/TriPeaks/9007199254740991", "tripeaks"),
        ("/freecell/2147483647", "freecell"),
        ("/freecell/00617", "freecell"),
        ("/pyramid?daily", "pyramid"),
    ],
)
def test_every_name_and_deal_of_a_game_gives_its_page(client, path, game):
    assert client.get(path).text == client.get(f"/{game}").text
    assert f"How to play {GAMES[game].title}" in client.get(path).text


@pytest.mark.parametrize(
    "number", ["0", "-1", "8589934592", "1.5", "one", "٣", "²", pytest.param("9" * 5000, id="long")]
)
def test_a_bad_number_is_told_the_range(client, number):
    response = client.get(f"/freecell/{number}")
    assert response.status_code == 404
    assert "from 1 to 8,589,934,591" in response.text
    assert "Play FreeCell" in response.text


@pytest.mark.parametrize(
    "path", ["/bridge", "/spider-3/1", "/<script>x", "/\N{KELVIN SIGN}londike"]
)
def test_an_unknown_game_is_shown_the_real_ones(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "No such page or game" in response.text
    assert "<script>" not in response.text
    assert all(f'href="/{game.family}"' in response.text for game in GAMES.values())


@pytest.mark.parametrize("game", GAMES)
def test_only_a_game_with_a_pool_has_one_to_fetch(client, game):
    status = client.get(f"/api/pools/{game}").status_code
    assert status == (200 if pool_facts(game).deals else 404)
    assert (" data-pool" in fetch(client, f"/{game}").text) == (status == 200)


@pytest.mark.parametrize(
    ("deals", "tried", "shown"), [(2, 3, "66.7%"), (31_999, 32_000, "99.9%"), (50, 50, "100%")]
)
def test_the_share_of_wins_is_never_rounded_up_to_all(deals, tried, shown):
    facts = replace(pool_facts("freecell"), deals=deals, tried=tried)
    about = templating.prerender(
        templating.Edition(), "/about", "about.html", pools={"freecell": facts}
    )
    assert f"{deals:,} {shown}" in words(about.body.decode())


def test_a_game_page_preloads_all_that_its_script_imports(client):
    preloads = re.findall(r'rel="modulepreload" href="([^"]+)"', client.get("/tripeaks").text)
    needed = {release(SOURCE).url(name) for name in release(SOURCE).imports("js/pages/play.js")}
    assert needed
    assert needed <= set(preloads)
