"""The messages in the browser's scripts: the literals of `t("…")` and `tn("…", "…", count)`.

A script is served with its literals replaced by their translations. So a visitor downloads one
language, and only the text of the modules that they load.
"""

import ast
import json
import re
from collections.abc import Iterator

from upcard.locales.languages import Language

_LITERAL = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_MESSAGE = re.compile(
    rf"(?:(?<![\w$.])|(?<=\.\.\.))"
    rf"(?:t\(\s*(?P<text>{_LITERAL})|tn\(\s*(?P<one>{_LITERAL}),\s*(?P<many>{_LITERAL}))"
    r"(?=\s*[,)])"
)


def messages_in(minified: str) -> Iterator[str | tuple[str, str]]:
    return map(_message, _MESSAGE.finditer(minified))


def translate(minified: str, language: Language) -> str:
    """A plural becomes its forms by `Intl.PluralRules` category, and the form for any other."""
    translations = language.translations

    def translated(call: re.Match[str]) -> str:
        match _message(call):
            case (one, many):
                forms = {
                    category: translations.ngettext(one, many, count)
                    for category, count in language.plural_examples.items()
                }
                other = forms.get("other") or forms["many"]
                special = {category: form for category, form in forms.items() if form != other}
                return f"tn({as_literal(special)},{as_literal(other)}"
            case text:
                return f"t({as_literal(translations.gettext(str(text)))}"

    return _MESSAGE.sub(translated, minified)


def as_literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _message(call: re.Match[str]) -> str | tuple[str, str]:
    if call["text"]:
        return str(ast.literal_eval(call["text"]))
    return ast.literal_eval(call["one"]), ast.literal_eval(call["many"])
