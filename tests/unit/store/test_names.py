import re
from dataclasses import replace
from gettext import NullTranslations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard.locales.languages import LANGUAGES
from upcard.store import RefusedError
from upcard.store.names import MADE_UP, clean_name, friendly_name


@pytest.mark.parametrize(
    "name",
    ["Zoë", "李小龍", "محمد", "علی\u200cمحمد", "שרה", "अनुष्का", "👩\u200d🚀", "<b>'; --", "x" * 40],
)
def test_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_spaces_and_accents_are_tidied():
    assert clean_name("  Zoe\u0308 \u00a0 B ") == "Zoë B"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a\x00", r"control character \(U\+0000\)"),
        ("a\nb", "control character"),
        ("a\x1b[2J", "control character"),
        ("a\u2028b", "control character"),
        ("a\u202eb", r"direction of text \(U\+202E\)"),
        ("a\u2066b", "direction"),
        ("a\u200bb", "invisible"),
        ("a\ud800", "surrogate"),
        ("", "visible"),
        (" \u3164\u200d ", "visible"),
        ("x" * 41, "at most 40"),
    ],
)
def test_a_refusal_gives_the_reason(name, reason):
    with pytest.raises(RefusedError, match=reason):
        clean_name(name)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(max_size=8))
def test_an_accepted_name_is_stable_and_fits_on_one_line(text):
    try:
        name = clean_name(text)
    except RefusedError:
        return
    assert clean_name(name) == name
    assert name.encode().decode().splitlines() == [name]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))
def test_a_made_up_name_is_one_that_a_player_could_choose(language):
    for made_up in MADE_UP:
        name = replace(made_up, arguments={"number": "999"}).render(language.translations)
        assert (clean_name(name), "999" in name) == (name, True)


def test_a_made_up_name_is_translated_whole():
    class Shouting(NullTranslations):
        def gettext(self, text):
            return text.upper().replace("{NUMBER}", "#{number}")

    assert re.fullmatch(r"[A-Z]+ [A-Z]+ #\d+", friendly_name(Shouting()))
