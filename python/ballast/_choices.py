"""The choices that `enable` and `disable` have made. The latest one that has not ended is in effect.

Threads may end their `with` blocks in any order, so a block cannot simply restore what it found.
"""

import os
import threading
from dataclasses import dataclass, field

from . import _gates
from ._sessions import Session


@dataclass(eq=False)
class Choice:
    session: Session | None
    thread: int = field(default_factory=threading.get_ident)
    is_block: bool = False

    def is_plain_call_of(self, thread: int) -> bool:
        return self.thread == thread and not self.is_block


_choices: list[Choice] = []
_lock = threading.RLock()


def _renew_lock() -> None:
    """A forked child lacks the thread that may hold the lock."""
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


def in_effect() -> Session | None:
    choices = _choices
    return choices[-1].session if choices else None


def _adopt(choices: list[Choice]) -> None:
    global _choices
    if choices and choices[-1].session is not None:
        _gates.attach(choices[-1].session.handle)
    elif in_effect() is not None:
        _gates.detach()
    _choices = choices


def choose(session: Session | None) -> Choice:
    choice = Choice(session)
    with _lock:
        # Of two plain calls in a row, the earlier can never be in effect again.
        is_overruled = len(_choices) >= 2 and all(last.is_plain_call_of(choice.thread) for last in _choices[-2:])
        _adopt([*_choices[:-2], _choices[-1], choice] if is_overruled else [*_choices, choice])
    return choice


def open_block(choice: Choice) -> Choice:
    """Returns the choice to close. It is a new one if this thread has chosen anything else since."""
    thread = threading.get_ident()
    with _lock:
        latest = next((other for other in reversed(_choices) if other.thread == thread), None)
        if latest is not choice or choice.is_block:
            choice = choose(choice.session)
        choice.is_block = True
    return choice


def close_block(block: Choice) -> None:
    """Ends the block's choice, and the plain calls that its thread made inside it."""
    with _lock:
        start = _choices.index(block)
        kept = [later for later in _choices[start + 1 :] if not later.is_plain_call_of(block.thread)]
        _adopt(_choices[:start] + kept)
