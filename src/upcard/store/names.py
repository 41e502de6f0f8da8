"""Players' names: made up for a newcomer, and checked when changed."""

import random
import unicodedata

from upcard.store.errors import RefusedError

MAX_NAME_LENGTH = 40

_MOODS = (
    "Agile Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Coral Cosy Daring Dapper Deft "
    "Eager Gentle Golden Hardy Jolly Keen Kind Lively Lucky Mellow Merry Nimble Noble Patient "
    "Plucky Quick Quiet Silver Snug Spry Steady Sunny Swift Velvet Witty"
)
_ANIMALS = (
    "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Kestrel "
    "Koala Lark Lemur Lynx Magpie Marmot Marten Moose Newt Ocelot Orca Otter Owl Panda Pelican "
    "Penguin Puffin Quail Raven Robin Seal Sparrow Stoat Tapir Walrus Wren"
)

_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
# Format characters that spelling needs: the joiners of Persian, Indic scripts and emoji, the
# Mongolian vowel separator, and the tags of regional flags.
_SPELLING_MARKS = frozenset(["\u200c", "\u200d", "\u180e", *map(chr, range(0xE0020, 0xE0080))])
# Letters and symbols that draw nothing: the Hangul fillers and the empty Braille cell.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")


def friendly_name() -> str:
    return f"{random.choice(_MOODS.split())} {random.choice(_ANIMALS.split())}"


def clean_name(text: str) -> str:
    """A name in any script with its spaces tidied, or a `RefusedError` with the reason."""
    for character in text:
        if kind := _forbidden_kind(character):
            raise RefusedError(f"a name cannot hold {kind} (U+{ord(character):04X})")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError(f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if not any(map(_is_visible, name)):
        raise RefusedError("a name needs at least one visible character")
    return name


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
