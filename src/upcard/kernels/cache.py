"""Naming compiled kernels after their sources, and clearing away those of other releases.

Numba notices changes to a kernel's own file only, so an upgrade that mended a helper or a constant
would go on running the old code. It files its cache by name, so each name ends in a digest.
"""

import ast
import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


@cache
def source_digest(source: Path) -> str:
    """A digest of a file and of every module of this package that it draws on."""
    found, queue = set(), [source]
    while queue:
        if (path := queue.pop()) not in found:
            found.add(path)
            queue += _read(path)[1]
    return hashlib.sha256(b"".join(_read(path)[0] for path in sorted(found))).hexdigest()[:10]


@cache
def _read(source: Path) -> tuple[bytes, list[Path]]:
    """A file and its imports. A kernel takes nothing from a package's `__init__`."""
    text, imports = source.read_bytes(), []
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.ImportFrom) and statement.module:
            path = PACKAGE.parent.joinpath(*statement.module.split("."))
            modules = [path / name.name for name in statement.names] if path.is_dir() else [path]
            if path.is_relative_to(PACKAGE):
                imports += [module.with_suffix(".py") for module in modules]
    return text, [path for path in imports if path.is_file()]


@cache
def clear_old_kernels(cache_folder: Path, source_folder: Path) -> None:
    """From one cache folder, which may be the user's, and from all those inside the package."""
    folders = {folder: folder.parent for folder in PACKAGE.rglob("__pycache__")}
    for folder, sources in (folders | {cache_folder: source_folder}).items():
        for entry in folder.glob("*.nb[ci]"):
            source = sources / f"{entry.name.partition('.')[0]}.py"
            if not source.is_file() or source_digest(source) not in entry.name:
                with suppress(OSError):  # Another process was first, or the folder is read-only.
                    entry.unlink()
