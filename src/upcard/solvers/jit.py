"""How kernels are compiled.

Numba keeps machine code beside the source, or in the user's cache folder when the install is
read-only. It recompiles a kernel only when the kernel's own file changes: after editing a
helper in another file, delete the `__pycache__` folders.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function, cached on disk, to run without the GIL."""
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    return cast(Callable[Arguments, Result], compiled)


def inline(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a small function into the kernels that call it."""
    compiled = numba.njit(nogil=True, error_model="numpy", inline="always")(function)
    return cast(Callable[Arguments, Result], compiled)
