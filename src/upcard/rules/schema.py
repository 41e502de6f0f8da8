"""Reading decoded TOML into dataclasses, by their annotations.

Every command loads the rules, and importing Pydantic would take longer than many a solve.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from upcard.rules.errors import UpcardError, quote

Table = TypeVar("Table")

_KINDS = {bool: "true, false", int: "a whole number", str: "text in quotes"}


class RulesFileError(UpcardError):
    """A rules file has a wrong key or value, or keys that contradict each other."""


def read_table(table: type[Table], data: Mapping[str, Any], path: str = "") -> Table:
    """The dataclass that `data` describes. A refusal names the key, and what it could be."""
    types, required = _keys(cast(type, table))
    for key in data:
        if key not in types:
            raise RulesFileError(
                f"there is no key {quote(path + key, 40)}: choose from {', '.join(types)}"
            )
    for key in required:
        if key not in data:
            raise RulesFileError(f"{path}{key} is missing: {_choices(types[key])}")
    return table(**{key: _read(types[key], value, path + key) for key, value in data.items()})


@cache
def _keys(table: Any) -> tuple[dict[str, Any], list[str]]:
    """The type of each key, and the keys that have no default."""
    required = [key.name for key in fields(table) if key.default is key.default_factory is MISSING]
    return {key.name: key.type for key in fields(table)}, required


def _read(wanted: Any, value: Any, key: str) -> Any:
    for form, origin, parts in _forms(wanted):
        if origin in (tuple, list) and isinstance(value, list):
            return origin(_read(parts[0], each, f"{key}[{at}]") for at, each in enumerate(value, 1))
        if origin is Mapping and isinstance(value, dict):
            return {name: _read(parts[1], each, f"{key}.{name}") for name, each in value.items()}
        if isinstance(value, dict) and isinstance(form, type) and is_dataclass(form):
            return read_table(form, value, f"{key}.")
        if (
            form in (Any, type(value))
            or (origin is Literal and value in parts)
            or (origin is Annotated and type(value) is parts[0] and value in parts[1])
        ):
            return value
    raise RulesFileError(f"{key} cannot be {_written(value)}: {_choices(wanted)}")


@cache
def _forms(wanted: Any) -> list[tuple[Any, Any, tuple[Any, ...]]]:
    """Each type of a union, with its origin and arguments. None is a key left out."""
    forms = get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)
    return [(form, get_origin(form), get_args(form)) for form in forms if form is not NoneType]


def _choices(wanted: Any) -> str:
    choices = []
    for form, origin, parts in _forms(wanted):
        if origin is Literal:
            choices += [f'"{choice}"' for choice in parts]
        elif origin is Annotated:
            choices.append(f"a whole number from {parts[1][0]} to {parts[1][-1]}")
        else:
            choices.append("a list" if origin in (tuple, list) else _KINDS.get(form, "a table"))
    text = ", ".join(choices)
    return f"choose from {text}" if "," in text else f"write {text}"


def _written(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return quote(value) if isinstance(value, str) else str(value).lower()
