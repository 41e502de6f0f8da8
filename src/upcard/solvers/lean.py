"""Compiling kernels that allocate nothing.

Numba counts references to every array that a call is handed, with atomic instructions. These
kernels pass bundles of arrays through many small functions, so they are compiled without that.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def lean_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function that Python calls, cached on disk."""
    return cast(Callable[Arguments, Result], numba.njit(cache=True, **_OPTIONS)(function))


def lean_inline(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function into the kernels that call it. Python cannot call it."""
    compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    return cast(Callable[Arguments, Result], compiled)
