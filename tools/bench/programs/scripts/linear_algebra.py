"""Times NumPy's routines in float64. Usage: linear_algebra.py NAME ORDER WARM_CALLS [NAME ORDER WARM_CALLS]..."""

from typing import Any

import numpy as np

from timed_calls import Array, Work, distance, main, norm, random, times


def symmetric(order: int) -> Array:
    """A random Hankel matrix, which is made without a slow transposed pass."""
    return np.lib.stride_tricks.sliding_window_view(random(2 * order - 1), order).copy()


def backward_error(a: Array, x: Array, b: Array) -> float:
    return norm(times(a, x) - b) / (norm(a) * norm(x) + norm(b))


def orthogonality_error(q: Array, probe: Array) -> float:
    return distance(times(q.T, times(q, probe)), probe)


def matmul(order: int) -> Work:
    a, b, probe = random(order, order), random(order, order), random(order)
    expected = times(a, times(b, probe))
    return Work(lambda: a @ b, lambda c: [distance(times(c, probe), expected)])


def solve(order: int) -> Work:
    a, b = random(order, order), random(order)
    return Work(lambda: np.linalg.solve(a, b), lambda x: [backward_error(a, x, b)])


def busy_solve(order: int) -> Work:
    return solve(order)._replace(busy_threads=2)


def cholesky(order: int) -> Work:
    a, probe = symmetric(order), random(order)
    np.fill_diagonal(a, order)
    expected = times(a, probe)
    return Work(lambda: np.linalg.cholesky(a), lambda low: [distance(times(low, times(low.T, probe)), expected)])


def inv(order: int) -> Work:
    a, probe = random(order, order), random(order)
    return Work(lambda: np.linalg.inv(a), lambda inverse: [backward_error(a, times(inverse, probe), probe)])


def qr(order: int) -> Work:
    a, probe = random(order, order), random(order)

    def errors(result: Any) -> list[float]:
        q, r = result
        return [distance(times(q, times(r, probe)), times(a, probe)), orthogonality_error(q, probe)]

    return Work(lambda: np.linalg.qr(a), errors)


def eigh(order: int) -> Work:
    a, probe = symmetric(order), random(order)

    def errors(result: Any) -> list[float]:
        values, vectors = result
        rebuilt = times(vectors, values * times(vectors.T, probe))
        return [distance(rebuilt, times(a, probe)), orthogonality_error(vectors, probe)]

    return Work(lambda: np.linalg.eigh(a), errors)


def svd(order: int) -> Work:
    a, probe = random(order, order), random(order)

    def errors(result: Any) -> list[float]:
        u, values, vt = result
        rebuilt = times(u, values * times(vt, probe))
        return [distance(rebuilt, times(a, probe)), orthogonality_error(u, probe), orthogonality_error(vt, probe)]

    return Work(lambda: np.linalg.svd(a), errors)


def lstsq(order: int) -> Work:
    a, b = random(order, (order + 1) // 2), random(order)

    def errors(x: Array) -> list[float]:
        # The residual is orthogonal to every column.
        return [norm(times(a.T, times(a, x) - b)) / (norm(a) * norm(b))]

    return Work(lambda: np.linalg.lstsq(a, b, rcond=None)[0], errors)


if __name__ == "__main__":
    programs = (matmul, solve, busy_solve, cholesky, inv, qr, eigh, svd, lstsq)
    main({program.__name__.replace("_", "-"): program for program in programs})
