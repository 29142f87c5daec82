"""Times the eight functions of ballast.linalg beside CuPy's, with NumPy arrays in and out, and checks every result."""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

import ballast

Matrix = NDArray[Any]
Function = Callable[..., Any]


class Problem(NamedTuple):
    inputs: tuple[Matrix, ...]
    # Takes the results, and returns pairs of vectors that must be equal.
    equations: Callable[..., list[tuple[Matrix, Matrix]]]


class Row(TypedDict):
    function: str
    ballast_seconds: float
    cupy_seconds: float | None
    calls: dict[str, int]


def problems(order: int, dtype: str) -> dict[str, Problem]:
    """The equations are tried on one random vector, so that a check takes O(order²)."""
    random = np.random.default_rng(1)
    a, b, (x, y) = (random.standard_normal((rows, order)).astype(dtype) for rows in (order, order, 2))
    a[np.diag_indices(order)] += 3 * order**0.5
    definite = a + a.T
    return {
        "matmul": Problem((a, b), lambda c: [(c @ x, a @ (b @ x))]),
        "solve": Problem((a, y), lambda solution: [(a @ solution, y)]),
        "inv": Problem((a,), lambda inverse: [(a @ (inverse @ x), x)]),
        "cholesky": Problem((definite,), lambda low: [(np.tril(low) @ (low.T @ x), definite @ x)]),
        "qr": Problem((a,), lambda q, r: [(q @ (np.triu(r) @ x), a @ x), (q.T @ (q @ x), x)]),
        "lstsq": Problem((a, y), lambda solution, *_: [(a @ solution, y)]),
        "eigh": Problem((definite,), lambda w, v: [(v @ (w * (v.T @ x)), definite @ x), (v.T @ (v @ x), x)]),
        "svd": Problem((a,), lambda u, s, vh: [(u @ (s * (vh @ x)), a @ x), (u.T @ (u @ x), x), (vh @ (vh.T @ x), x)]),
    }


def check(label: str, problem: Problem, results: Any) -> None:
    with ballast.disable():
        for found, expected in problem.equations(*results if isinstance(results, tuple) else (results,)):
            error = np.linalg.norm(found - expected) / np.linalg.norm(expected)
            if not error < 100 * len(found) ** 0.5 * np.finfo(found.dtype).eps:
                sys.exit(f"{label} is wrong: the relative error is {error:.2g}")


def median_seconds(label: str, function: Function, problem: Problem, rounds: int) -> float:
    """The first call builds kernels, so it is not counted."""
    times = []
    for _ in range(rounds + 1):
        start = time.perf_counter()
        results = function(*problem.inputs)
        times.append(time.perf_counter() - start)
        check(label, problem, results)
        del results
        # The check's BLAS threads go on spinning for a while, and would slow the next call's copies.
        time.sleep(min(times[-1] * 10, 0.3))
    return statistics.median(times[1:])


def cupy_with_transfers(name: str) -> Function | None:
    try:
        import cupy
    except ImportError:
        return None
    function = cupy.matmul if name == "matmul" else getattr(cupy.linalg, name)
    options = {"rcond": None} if name == "lstsq" else {}

    def call(*inputs: Matrix) -> Any:
        results = function(*map(cupy.asarray, inputs), **options)
        return tuple(map(cupy.asnumpy, results)) if isinstance(results, tuple) else cupy.asnumpy(results)

    return call


def measure(name: str, problem: Problem, rounds: int) -> Row:
    before = ballast.report()["calls"]
    seconds = median_seconds(f"Ballast's {name}", getattr(ballast.linalg, name), problem, rounds)
    calls = {backend: count - before.get(backend, 0) for backend, count in ballast.report()["calls"].items()}
    peer = cupy_with_transfers(name)
    peer_seconds = None if peer is None else median_seconds(f"CuPy's {name}", peer, problem, rounds)
    return Row(function=name, ballast_seconds=seconds, cupy_seconds=peer_seconds, calls=calls)


def print_row(row: Row) -> None:
    ours, theirs = row["ballast_seconds"], row["cupy_seconds"]
    peer = "CuPy is not installed" if theirs is None else f"CuPy {theirs * 1e3:9.2f} ms  {theirs / ours:5.2f}x"
    backends = ", ".join(backend for backend, count in row["calls"].items() if count > 0)
    print(f"{row['function']:<9} Ballast {ours * 1e3:9.2f} ms on {backends}  {peer}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", help="the default is all eight")
    parser.add_argument("--order", type=int, default=4000)
    parser.add_argument("--dtype", choices=["float32", "float64"], default="float64")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--backend", default="opencl")
    parser.add_argument("--device", help="an index, gpu, cpu or a part of a name")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if min(arguments.order, arguments.rounds) < 1:
        parser.error("the order and the rounds must be positive")
    known = problems(arguments.order, arguments.dtype)
    if unknown := set(arguments.functions) - set(known):
        parser.error(f"{', '.join(unknown)} is not one of {', '.join(known)}")

    ballast.enable(arguments.backend, device=arguments.device, strict=True)
    device = next((device["name"] for device in ballast.devices() if device["selected"]), None)
    rows = (measure(name, known[name], arguments.rounds) for name in arguments.functions or known)
    if arguments.json:
        print(json.dumps({"device": device, "order": arguments.order, "dtype": arguments.dtype, "rows": list(rows)}))
        return
    print(f"Order {arguments.order} in {arguments.dtype}; the OpenCL device is {device}")
    for row in rows:
        print_row(row)


if __name__ == "__main__":
    main()
