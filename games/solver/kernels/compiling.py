"""How kernels are compiled, and where the machine code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without counting references to their arrays (`_nrt`).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that only other kernels call.

    With no wrapper for Python to call, it compiles faster.
    """
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(**options)(function))


def entry_point(function: F) -> F:
    """Compile a function that Python calls. It is cached with all it calls, and frees the GIL."""
    # Numba reads this setting as it decorates. Without it, the cache lands in the package.
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache_directory())
    try:
        return cast(F, numba.njit(**_OPTIONS, nogil=True, cache=True)(function))
    finally:
        settings.CACHE_DIR = usual


@cache
def cache_directory() -> Path:
    """Return the directory for compiled code, named by a hash of all the kernels' sources.

    Numba itself notices a change only in an entry point's own file.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("fricelle")
    directory = Path(root, f"solver-{hashlib.sha256(sources).hexdigest()[:16]}")
    try:
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError:
        # Fall back on a private one, since whoever can write to a cache can have their code run.
        directory = Path(tempfile.mkdtemp(prefix="fricelle-solver-"))
        atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return directory
