"""`enable` and `disable` choose, for the whole process, whether NumPy and SciPy call Ballast."""

import os
from contextlib import AbstractContextManager
from types import TracebackType

from . import _choices, _gates
from ._native import BallastError
from ._sessions import Options, Session, default_session, usable_session

_BACKENDS = "auto", "opencl", "system", "reference"


def current_session() -> Session:
    return _choices.in_effect() or default_session()


def _raise_failure_at_gate() -> None:
    if failure := _gates.take_failure():
        raise BallastError(f"a call of NumPy or SciPy failed on Ballast, and the CPU computed it: {failure}")


class _Switch(AbstractContextManager[None]):
    """Switches at once, and back again at the end of a `with` block."""

    def __init__(self, session: Session | None) -> None:
        self._choice = _choices.choose(session)
        self._blocks: list[_choices.Choice] = []

    def __repr__(self) -> str:
        return f"<Ballast is {'disabled' if self._choice.session is None else 'enabled'}>"

    def __enter__(self) -> None:
        self._blocks.append(_choices.open_block(self._choice))

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        _choices.close_block(self._blocks.pop())
        if error is None:
            _raise_failure_at_gate()
        else:
            _gates.take_failure()


def _checked_backend(backend: str | os.PathLike[str] | None) -> str | None:
    if backend is None or (isinstance(backend, str) and backend in _BACKENDS):
        return backend
    if not isinstance(backend, str | os.PathLike):
        raise TypeError(f"backend must be a name or a path, not {type(backend).__name__}")
    if not os.path.isfile(backend):
        raise ValueError(f"backend {os.fspath(backend)!r} is not {', '.join(_BACKENDS)} or a plugin's file")
    return os.path.abspath(backend)


def _checked_device(device: int | str | None) -> str | None:
    if isinstance(device, bool) or not isinstance(device, int | str | None):
        raise TypeError(f"device must be an index or a name, not {type(device).__name__}")
    if "\0" in str(device):
        raise ValueError("device holds a null character")
    return None if device is None else str(device)


def _checked_switch(name: str, value: bool | None) -> bool | None:
    if not isinstance(value, bool | None):
        raise TypeError(f"{name} must be True, False or None, not {value!r}")
    return value


def enable(
    backend: str | os.PathLike[str] | None = None,
    *,
    device: int | str | None = None,
    strict: bool | None = None,
    verify: bool | None = None,
    force_defaults: bool | None = None,
) -> AbstractContextManager[None]:
    """Moves NumPy's and SciPy's matrix products and solvers onto Ballast, in every thread.

    As a `with` block, it undoes itself at the end. The options also hold for `ballast.linalg`. One that is left out
    comes from its BALLAST_* variable.

    backend: "auto" runs each call where it is faster, and "opencl" runs all of them on the device. The others are
        "system", "reference" and the path of a plugin.
    device: an index from `devices`, "gpu", "cpu" or a part of a name.
    strict: makes it an error for a call to leave the named backend.
    verify: checks matrix products as they run.
    force_defaults: skips tuned kernel parameters.
    """
    options = Options(
        _checked_backend(backend),
        _checked_device(device),
        _checked_switch("strict", strict),
        _checked_switch("verify", verify),
        _checked_switch("force_defaults", force_defaults),
    )
    return _Switch(usable_session(options))


def disable() -> AbstractContextManager[None]:
    """Gives the calls back to NumPy's and SciPy's own libraries. As a `with` block, it undoes itself at the end.

    Raises BallastError, after it has done so, if strict mode has refused one of their calls.
    """
    switch = _Switch(None)
    _raise_failure_at_gate()
    return switch


def is_enabled() -> bool:
    """Returns whether `enable` is in effect."""
    return _choices.in_effect() is not None
