"""What pool and schedule files share: `# key: value` lines, then one row a line."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from upcard.rules import Game, UpcardError

Row = TypeVar("Row")

SHIPPED = Path(__file__).parent / "data"
VERSIONS = {"pool": 2, "journal": 2, "schedule": 1, "puzzle set": 1}
"""The one that is written. Earlier ones are read too."""


class PoolError(UpcardError):
    """A pool or schedule is missing, damaged, or cannot be changed as asked."""


def format_header(game: Game, kind: str, **facts: object) -> str:
    header = {"format": f"upcard {kind} {VERSIONS[kind]}", "game": game.name, **facts}
    return "".join(f"# {key}: {value}\n" for key, value in header.items())


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise PoolError(f"cannot read {path}: {error.strerror}") from None


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that no crash leaves half of it."""
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def parse_table(
    text: str, path: Path, game: Game, kind: str, parse_row: Callable[[str], Row]
) -> tuple[dict[str, str], list[Row]]:
    """The header and rows of a file, which must be of this kind and game."""
    lines = text.splitlines()
    facts = (line[1:].partition(":") for line in lines if line.startswith("#"))
    header = {key.strip(): value.strip() for key, _, value in facts}
    versions = [str(each + 1) for each in range(VERSIONS[kind])]
    if header.get("format") not in [f"upcard {kind} {version}" for version in versions]:
        raise PoolError(f"{path} is not an Upcard {kind} of version {' or '.join(versions)}")
    if header.get("game") != game.name:
        raise PoolError(f"{path} is not a {kind} of {game.name}")
    rows = []
    for place, line in enumerate(lines, 1):
        if line and not line.startswith("#"):
            try:
                rows.append(parse_row(line))
            except (KeyError, ValueError):
                raise PoolError(f"{path}, line {place}: not a row of a {kind}") from None
    return header, rows
