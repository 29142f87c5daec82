"""What the timed programs share. They know nothing of Ballast."""

import ctypes
import json
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Far above the rounding errors of double precision, and far below those of single.
TOLERANCE = 1e-11
generator = np.random.default_rng(1)


class Work(NamedTuple):
    compute: Callable[[], Any]
    # The relative errors of a result. They cost a few passes over the data, and use no BLAS: it is what is on trial.
    errors: Callable[[Any], list[float]]
    busy_threads: int = 0


def random(*shape: int) -> Array:
    values: Array = generator.random(shape)
    values -= 0.5
    return values


def times(matrix: Array, vector: Array) -> Array:
    product: Array = np.einsum("ij,j->i", matrix, vector)
    return product


def norm(values: Array) -> float:
    flat = values.ravel(order="K")
    return math.sqrt(np.einsum("i,i->", flat, flat))


def distance(found: Array, expected: Array) -> float:
    return norm(found - expected) / norm(expected)


@contextmanager
def busy_thread() -> Iterator[None]:
    """Keep a thread spinning in C, on a lock that is held here. It never yields and never needs the GIL."""
    libc, lock = ctypes.CDLL(None), ctypes.pointer(ctypes.c_int())
    libc.pthread_spin_init(lock, 0)
    libc.pthread_spin_lock(lock)
    thread = threading.Thread(target=libc.pthread_spin_lock, args=(lock,))
    thread.start()
    try:
        yield
    finally:
        libc.pthread_spin_unlock(lock)
        thread.join()


def time_calls(work: Work, warm_calls: int) -> None:
    """Print the seconds of each call as JSON, or else what was wrong with the first or the last result."""
    seconds = []
    for call in range(1 + warm_calls):
        start = time.perf_counter()
        result = work.compute()
        seconds.append(time.perf_counter() - start)
        for error in work.errors(result) if call in (0, warm_calls) else []:
            if not error <= TOLERANCE:  # a NaN is wrong too
                print(json.dumps({"wrong": f"the relative error is {error:.1e}"}))
                return
        del result
    print(json.dumps({"seconds": seconds}))


def main(programs: Mapping[str, Callable[[int], Work]]) -> None:
    words = sys.argv[1:]
    for name, order, warm_calls in zip(words[::3], words[1::3], words[2::3], strict=True):
        work = programs[name](int(order))
        with ExitStack() as threads:
            for _ in range(work.busy_threads):
                threads.enter_context(busy_thread())
            time_calls(work, int(warm_calls))
