#!/usr/bin/env python3
"""Times this Python's NumPy without and with `ballast run`, and checks every result."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Work(NamedTuple):
    compute: Callable[[], Any]
    # Two ways to the same numbers, of which the first uses the result.
    sides: Callable[[Any], tuple[Array, Array]]


def make_work(order: int) -> dict[str, Work]:
    random = np.random.default_rng(1)
    a, b, x = random.uniform(-1, 1, (order, order)), random.uniform(-1, 1, (order, order)), random.uniform(-1, 1, order)
    np.fill_diagonal(b, order)  # its lower triangle stands for a positive definite matrix

    def cholesky_sides(lower: Array) -> tuple[Array, Array]:
        triangle = np.tril(b)
        return lower @ (x @ lower), triangle @ x + x @ triangle - order * x

    def det_sides(result: Any) -> tuple[Array, Array]:
        # The elements beside the diagonal add less than 1 / order to the logarithm.
        return np.round([result[0], result[1] - order * np.log(order)], 1), np.array([1.0, 0.0])

    return {
        "matmul": Work(lambda: a @ b, lambda c: (c @ x, a @ (b @ x))),
        "solve": Work(lambda: np.linalg.solve(a, x), lambda y: (a @ y, x)),
        "inv": Work(lambda: np.linalg.inv(a), lambda inverse: (a @ (inverse @ x), x)),
        "slogdet": Work(lambda: np.linalg.slogdet(b), det_sides),
        "cholesky": Work(lambda: np.linalg.cholesky(b), cholesky_sides),
    }


def seconds_of(name: str, work: Work, rounds: int) -> float:
    best = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        result = work.compute()
        best = min(best, time.perf_counter() - start)
        if not np.allclose(*work.sides(result), rtol=1e-9, atol=1e-6):
            sys.exit(f"{name} gave a wrong result")
        del result
    return best


def measure(order: int, names: list[str], rounds: int) -> dict[str, float]:
    tiny, calls = make_work(4), 2000
    seconds = {f"{name} 4": min(timeit.repeat(tiny[name].compute, number=calls, repeat=9)) / calls for name in names}
    large = make_work(order)
    return seconds | {f"{name} {order}": seconds_of(name, large[name], rounds) for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--order", type=int, default=8192)
    parser.add_argument("--calls", nargs="+", choices=list(make_work(1)), default=["matmul", "solve", "cholesky"])
    parser.add_argument("--rounds", type=int, default=3, help="the best counts")
    parser.add_argument("--ballast", default=Path(__file__).parent.parent / "build/bin/ballast")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        print(json.dumps(measure(options.order, options.calls, options.rounds)))
        return

    def run_under(*launcher: str | Path) -> Any:
        child = subprocess.run([*launcher, sys.executable, *sys.argv, "--measure"], stdout=subprocess.PIPE, check=False)
        if child.returncode != 0:
            sys.exit(child.returncode)
        return json.loads(child.stdout)

    with tempfile.TemporaryDirectory() as folder:
        report_file = Path(folder, "report.json")
        alone, helped = run_under(), run_under(options.ballast, "run", "--report", report_file, "--")
        report = json.loads(report_file.read_text())
    devices = sorted({entry["device"] for entry in report["parameters"]})
    print(f"NumPy {np.__version__}, float64, on {', '.join(devices) or 'the CPU'}; calls: {report['calls']}")
    for name, seconds in alone.items():
        ours = helped[name]
        print(f"  {name:<15} alone {seconds:9.3g} s   on Ballast {ours:9.3g} s   ratio {seconds / ours:.2f}")


if __name__ == "__main__":
    main()
