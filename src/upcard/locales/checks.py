"""What keeps a catalogue from being complete and safe to serve."""

import re
from collections import Counter
from collections.abc import Iterator
from gettext import c2py

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]")
_TAG = re.compile(r"</?\w[^<>]*>")
_COUNT = re.compile(r"\{count\}|%\((?:count|num)\)[sd]")
# A template takes a translation as markup, and may put it in an attribute.
_SYNTAX = re.compile(r'%%|[%{}<>"]')


def problems(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    wanted = {message.id for message in source if message.id}
    present = {message.id: message for message in catalogue if message.id}
    for text in present.keys() - wanted:
        yield f"stale: {text!r}"
    for text in wanted:
        if text not in present or not is_translated(present[text]):
            yield f"missing: {text!r}"
        else:
            yield from (f"{fault}: {text!r}" for fault in faults(present[text], catalogue))


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(_forms(message.string))


def faults(message: Message, catalogue: Catalog) -> Iterator[str]:
    """How a translation breaks the placeholders or the markup of its English."""
    english, forms = _forms(message.id)[-1], _forms(message.string)
    if len(forms) != (needed := catalogue.num_plurals if message.pluralizable else 1):
        yield f"{len(forms)} forms instead of {needed}"
    for index, form in enumerate(forms):
        theirs, ours = set(_PLACEHOLDER.findall(form)), set(_PLACEHOLDER.findall(english))
        lacking = ours - theirs
        if message.pluralizable and _is_for_one_number(index, catalogue):
            lacking = {name for name in lacking if not _COUNT.fullmatch(name)}
        yield from (f"lacks {name}" for name in sorted(lacking))
        yield from (f"unknown {name}" for name in sorted(theirs - ours))
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english)):
            yield "different tags"
        yield from (f"stray {sign}" for sign in sorted(_signs(form) - _signs(english)))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _signs(text: str) -> set[str]:
    return set(_SYNTAX.findall(_TAG.sub("", _PLACEHOLDER.sub("", text))))


def _is_for_one_number(index: int, catalogue: Catalog) -> bool:
    """Arabic's dual may leave its number out. Russian's singular may not, since 21 takes it too."""
    return list(map(c2py(catalogue.plural_expr), range(200))).count(index) == 1
