"""A session is a handle of libballast. Each set of options gets one, which keeps its kernels until the process ends."""

import ctypes
import functools
import os
import re
from typing import NamedTuple

from . import _gates, _native
from ._native import BallastError


class Options(NamedTuple):
    """An option that is None comes from its BALLAST_* variable."""

    backend: str | None = None
    device: str | None = None
    strict: bool | None = None
    verify: bool | None = None
    force_defaults: bool | None = None

    def for_libballast(self) -> _native.Options:
        """Also loads NumPy's BLAS and the gates. The system backend sees past them only if they come before it."""
        _gates.load()
        numpys_blas = _numpys_blas()
        return _native.Options(
            system_blas=None if os.environ.get("BALLAST_SYSTEM_BLAS") else numpys_blas, **self._asdict()
        )


class Session(NamedTuple):
    handle: int
    options: Options
    report_file: str
    may_use_system_blas: bool


_Variables = frozenset[tuple[str, str]]
_sessions: dict[tuple[Options, _Variables], Session] = {}


@functools.cache
def _numpys_blas() -> str | None:
    """Returns a module of NumPy whose dependencies are its BLAS and LAPACK, so that the machine needs no other."""
    from numpy.linalg import _umath_linalg  # type: ignore[attr-defined]

    file: str = _umath_linalg.__file__
    library = ctypes.CDLL(file)
    spellings = "isamax_", "isamax_64_", "scipy_isamax_", "scipy_isamax_64_"
    return file if any(hasattr(library, name) for name in spellings) else None


def _open(options: Options) -> Session:
    backend = options.backend or os.environ.get("BALLAST_BACKEND", "").strip().lower()
    return Session(
        handle=_native.open_handle(options.for_libballast()),
        options=options,
        report_file=os.environ.get("BALLAST_REPORT", "").strip(),
        may_use_system_blas=backend not in ("opencl", "reference"),
    )


def _variables() -> _Variables:
    return frozenset(item for item in os.environ.items() if item[0].startswith("BALLAST_"))


def _session_for(options: Options, variables: _Variables) -> Session:
    return _sessions.get((options, variables)) or _sessions.setdefault((options, variables), _open(options))


@functools.cache
def default_session() -> Session:
    return _session_for(Options(), _variables())


@functools.cache
def _checked_session(options: Options, variables: _Variables) -> Session:
    is_named = options.backend is not None or options.device is not None
    try:
        _native.require_usable((options._replace(strict=True) if is_named else options).for_libballast())
    except BallastError as error:
        # The user may not have asked for strict mode, so only the cause is passed on.
        raise BallastError(re.sub("^strict mode forbids [^:]*: ", "", str(error))) from None
    return _session_for(options, variables)


def usable_session(options: Options) -> Session:
    """Returns the session for these options and for the variables as they are now.

    Raises BallastError if a backend or a device is missing that was named by an argument, or in strict mode.
    """
    return _checked_session(options, _variables())


def all_sessions() -> list[Session]:
    return list(_sessions.values()) or [default_session()]
