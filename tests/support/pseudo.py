"""A stretched pseudo-language, in which no marked text has a plain Latin letter."""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import ascii_letters

from babel.messages import Catalog

from upcard.locales.extraction import extract
from upcard.locales.languages import LANGUAGES, Language

_ACCENTS = str.maketrans(ascii_letters, "áƀçđéƒğĥíĵķłɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶŁṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(\{\w+\}|%\(\w+\)\w|<[^>]+>|&\w+;)")

_LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")

source = cache(extract)


def stretch(text):
    """Doubling the vowels makes English over a third longer, as German can be."""
    parts = _KEPT.split(text)
    parts[::2] = (
        re.sub("[aeiouy]", r"\g<0>\g<0>", part).translate(_ACCENTS) for part in parts[::2]
    )
    return "".join(parts)


class Pseudo(Language):
    def read_catalogue(self):
        """A plural's forms end in their index, as that many dots."""
        catalogue = Catalog(self.locale, fuzzy=False)
        for message in filter(lambda message: message.id, source()):
            if message.pluralizable:
                many = stretch(message.id[1])
                catalogue.add(message.id, [many + "·" * n for n in range(catalogue.num_plurals)])
            else:
                catalogue.add(message.id, stretch(message.id))
        return catalogue


# Ukrainian's dates and lists have no Latin letters either, and it has three plural forms.
PSEUDO = Pseudo("uk", "Þšééúúđóó")


@contextmanager
def offered():
    LANGUAGES[PSEUDO.code] = PSEUDO
    try:
        yield PSEUDO
    finally:
        del LANGUAGES[PSEUDO.code]


def translated():
    return [language for language in LANGUAGES.values() if language.code != "en"]


def text_faults(page, within="html"):
    """What overflows on a page and, if that is in the pseudo-language, what is not marked."""
    unmarked = page.locator("html").get_attribute("lang") == PSEUDO.code
    return page.evaluate(_LAYOUT, {"within": within, "unmarked": unmarked})
