"""How kernels are compiled.

Numba keeps machine code beside the source, or in the user's cache folder when the install is
read-only.

It also counts references to every array that a call is handed, with atomic instructions. The lean
decorators leave that out, for kernels that allocate nothing and pass bundles of arrays around.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SOLVERS = Path(__file__).parent
_SHARED_SOURCES = (
    *(_SOLVERS / name for name in ("bits.py", "jit.py", "masks.py")),
    _SOLVERS.parent / "rules" / "cards.py",
)
_PLAIN = {"nogil": True, "error_model": "numpy"}
_LEAN = _PLAIN | {"_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function, cached on disk, to run without the GIL."""
    return _compile(function, cache=True, **_PLAIN)


def inline(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a small function into the kernels that call it."""
    return _compile(function, inline="always", **_PLAIN)


def lean_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A `kernel` that allocates nothing."""
    return _compile(function, cache=True, **_LEAN)


def lean_inline(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A function that allocates nothing, compiled into its callers. Python cannot call it."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True, **_LEAN)


def _compile(
    function: Callable[Arguments, Result], **options: object
) -> Callable[Arguments, Result]:
    # Numba notices changes to a kernel's own file only, so an upgrade that mended a helper or a
    # constant would go on running the old code. The cache is filed by name: give it a new one.
    function.__qualname__ += "_" + _source_digest(Path(getfile(function)).parent)
    return cast(Callable[Arguments, Result], numba.njit(**options)(function))  # type: ignore[call-overload]


@cache
def _source_digest(folder: Path) -> str:
    """A digest of every file that a kernel in this folder may draw on."""
    sources = (*sorted(folder.glob("*.py")), *_SHARED_SOURCES)
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:10]
