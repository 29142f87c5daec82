"""Gates stand in front of the routines of NumPy's and SciPy's BLAS. dropin/preload/attachment.hpp has the calls."""

import ctypes
import functools
import warnings

from . import _native
from ._files import GATES
from ._native import BallastError

_FailureHandler = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_char_p)
_failures: list[str] = []


def _note_failure(routine: bytes, cause: bytes) -> None:
    if not _failures:
        _failures.append(f"{routine.decode()}: {cause.decode(errors='replace')}")
        warnings.warn(f"{_failures[0]}; the CPU has computed the result", RuntimeWarning, stacklevel=2)


_failure_handler = _FailureHandler(_note_failure)


@functools.cache
def load() -> ctypes.PyDLL | None:
    """Returns the library of gates, or None if there is none that can be attached.

    A PyDLL keeps the interpreter lock, so that no thread imports a BLAS while the gates are put in place.
    """
    process = ctypes.PyDLL(None)
    if hasattr(process, "ballast_behind_gate"):
        # `ballast run` has preloaded them.
        return process if hasattr(process, "ballast_attach") else None
    # The backends and the libraries that are loaded later find their hooks in the global scope.
    return ctypes.PyDLL(str(GATES), ctypes.RTLD_GLOBAL) if GATES.exists() else None


def attach(handle: int) -> None:
    gates = load()
    if gates is None and not GATES.exists():
        raise BallastError(f"enable() needs {GATES}, which is built on Linux only; ballast.linalg works without it")
    arguments = ctypes.c_void_p(_native.TABLE), ctypes.c_void_p(handle), _failure_handler
    libraries: int = -1 if gates is None else gates.ballast_attach(*arguments)
    if libraries == 0:
        raise BallastError("NumPy has no shared BLAS library that Ballast could stand in front of")
    if libraries < 0:
        warnings.warn(
            "NumPy's calls stay with the other installation of Ballast that started this process",
            RuntimeWarning,
            stacklevel=4,
        )


def detach() -> None:
    if gates := load():
        gates.ballast_detach()


def take_failure() -> str | None:
    """Returns the first call that has failed at a gate since this was last asked."""
    return _failures.pop() if _failures else None
