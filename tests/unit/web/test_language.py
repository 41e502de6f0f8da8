"""Which language a visitor gets, and that no cache can give it to another."""

import re

import pytest
from support import pseudo

from upcard.locales.languages import LANGUAGES
from upcard.web.language import COOKIE, best_match


def language_of(page):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', page.text).groups()


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("*", "en"),
        ("nl", "en"),
        ("de-CH, de;q=0.9, en;q=0.8", "de"),
        ("en;q=0.5, FR ; Q=0.7", "fr"),
        ("nl, zh-Hant-TW;q=0.1", "zh"),
        ("pl, ru", "pl"),
        ("es;q=0, ja;q=0.001", "ja"),
        ("es;q=0", "en"),
        ("es;q=nan, ;;, pt_BR", "pt"),
    ],
)
def test_the_best_match_of_accept_language(header, code):
    assert best_match(header).code == code


def test_the_languages_are_these():
    assert " ".join(LANGUAGES) == "en es pt fr de pl ru ja zh ar"


@pytest.mark.parametrize("path", ["/about", "/spider/7", "/daily", "/nowhere"])
def test_a_choice_beats_the_header_and_is_remembered(server, path):
    visitor = server.client(headers={"accept-language": "de", "accept-encoding": "gzip"})
    assert language_of(visitor.get(path)) == ("de", "ltr")
    assert COOKIE not in visitor.cookies
    assert language_of(visitor.get(path, params={"lang": "ar"})) == ("ar", "rtl")
    assert language_of(visitor.get("/about")) == ("ar", "rtl")
    assert language_of(visitor.get(path, params={"lang": "<tlh>"})) == ("ar", "rtl")


@pytest.mark.parametrize(
    "path", ["/about", "/daily", "/nowhere", "/sw.js", "/manifest.webmanifest"]
)
def test_what_depends_on_the_language_tells_caches_so(server, path):
    client = server.client(headers={"accept-encoding": "identity"})
    english = client.get(path)
    known = {"if-none-match": english.headers.get("etag", ""), "accept-language": "de"}
    german = client.get(path, headers=known)
    assert german.status_code == english.status_code
    assert (english.headers["content-language"], german.headers["content-language"]) == ("en", "de")
    assert {"Accept-Language", "Cookie"} <= set(german.headers["vary"].split(", "))
    assert re.search("no-cache|no-store", german.headers["cache-control"])


def test_a_script_has_the_language_of_its_address_whoever_asks(server):
    with pseudo.offered():
        page = server.client().get("/golf?lang=uk").text
        address = re.search(r'[^"]*/i18n/cards\.js', page)[0]
        script = server.client().get(address, headers={"accept-language": "de"})
    assert pseudo.stretch("{rank} of clubs") in script.text
    assert "of clubs" not in script.text
    assert script.headers["vary"] == "Accept-Encoding"


def test_the_manifest_is_translated_and_chooses_no_language(server):
    with pseudo.offered():
        answer = server.client().get("/manifest.webmanifest?lang=uk")
    assert (answer.json()["lang"], answer.json()["name"]) == (
        "uk",
        pseudo.stretch("Upcard Solitaire"),
    )
    assert "set-cookie" not in answer.headers
