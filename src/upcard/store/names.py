"""Names of players and groups: made up for a newcomer, and checked when chosen."""

import random
import unicodedata
from dataclasses import replace
from gettext import NullTranslations

from upcard.contests.errors import RefusedError
from upcard.locales import ENGLISH, message

MAX_NAME_LENGTH = 40

# Each is whole, since an adjective agrees with its noun in many languages.
MADE_UP = (
    message("Agile Gecko {number}"),
    message("Bold Falcon {number}"),
    message("Brave Badger {number}"),
    message("Calm Panda {number}"),
    message("Clever Fox {number}"),
    message("Gentle Koala {number}"),
    message("Jolly Penguin {number}"),
    message("Keen Lynx {number}"),
    message("Lucky Hare {number}"),
    message("Merry Otter {number}"),
    message("Noble Heron {number}"),
    message("Patient Owl {number}"),
    message("Quiet Hedgehog {number}"),
    message("Silver Seal {number}"),
    message("Steady Bison {number}"),
    message("Swift Dolphin {number}"),
)

_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
# Format characters that spelling needs: the joiners of Persian, Indic scripts and emoji, the
# Mongolian vowel separator, and the tags of regional flags.
_SPELLING_MARKS = frozenset(["\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))])
# Letters and symbols that draw nothing: the Hangul fillers and the empty Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def friendly_name(translations: NullTranslations = ENGLISH) -> str:
    """In the newcomer's language. It is stored as text, so everyone sees the same name."""
    number = str(random.randrange(10, 1000))
    return replace(random.choice(MADE_UP), arguments={"number": number}).render(translations)


def clean_name(text: str) -> str:
    """A name in any script with its spaces tidied, or a `RefusedError` with the reason."""
    for character in text:
        if kind := _forbidden_kind(character):
            point = f"U+{ord(character):04X}"
            raise RefusedError(f"a name cannot hold {kind} ({point})", "bad_name", character=point)
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        detail = f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}"
        raise RefusedError(detail, "long_name", most=MAX_NAME_LENGTH)
    if not any(map(_is_visible, name)):
        raise RefusedError("a name needs at least one visible character", "empty_name")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, width or characters that draw nothing."""
    drawn = (each for each in name if each not in _SPELLING_MARKS and each not in _BLANKS)
    return " ".join(unicodedata.normalize("NFKC", "".join(drawn)).casefold().split())


def _forbidden_kind(character: str) -> str | None:
    category = unicodedata.category(character)
    if character in _DIRECTION_MARKS:
        return "a character that overrides the direction of text"
    if category in ("Cc", "Zl", "Zp"):
        return "a control character"
    if category == "Cs":
        return "half of a surrogate pair"
    if category == "Cf" and character not in _SPELLING_MARKS:
        return "an invisible control character"
    return None


def _is_visible(character: str) -> bool:
    # A character that this Python does not know yet is most likely a new emoji.
    category = unicodedata.category(character)
    return (category[0] in "LNPS" or category == "Cn") and character not in _BLANKS
