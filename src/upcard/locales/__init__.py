"""Text for people, kept as a message and its arguments until the reader's language is known."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations

from upcard.rules.cards import Card

ENGLISH = NullTranslations()


@dataclass(frozen=True, slots=True)
class Message:
    """One whole sentence. Arguments that are cards, numbers or messages are put into words."""

    text: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    """The English for an argument `count` other than 1."""

    def render(self, translations: NullTranslations = ENGLISH) -> str:
        count = self.arguments.get("count")
        if self.plural is not None and isinstance(count, int):
            text = translations.ngettext(self.text, self.plural, count)
        else:
            text = translations.gettext(self.text)
        words = {name: _words(value, translations) for name, value in self.arguments.items()}
        return text.format_map(words)

    def __str__(self) -> str:
        return self.render()


def message(text: str, /, **arguments: object) -> Message:
    """Mark a literal for the catalogues.

    >>> str(message("Play {card}.", card=Card("TH")))
    'Play 10♥.'
    """
    return Message(text, arguments)


def plural_message(one: str, many: str, count: int, /, **arguments: object) -> Message:
    return Message(one, {"count": count, **arguments}, many)


def _words(value: object, translations: NullTranslations) -> object:
    if isinstance(value, Message):
        return value.render(translations)
    if isinstance(value, Card):
        # Written as on its face, a card needs no article, gender or case in any language.
        return value.translate(_FACES)
    if isinstance(value, int) and abs(value) >= 1000:
        from babel.numbers import format_decimal  # Slow to import, and commands seldom need it.

        return format_decimal(value, locale=translations.info().get("language", "en"))
    return value


_FACES = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})
