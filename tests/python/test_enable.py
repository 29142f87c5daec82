"""enable() and disable() under a NumPy and a SciPy that are already imported, and have already computed."""

import threading

import numpy as np
import pytest
import scipy.linalg
from places import calls_of

import ballast

A = np.random.default_rng(1).standard_normal((12, 12)) + 12 * np.eye(12)
B = A[::-1].copy()
DEFINITE = A + A.T
HELD_DGEMM = scipy.linalg.blas.dgemm

WORK = {
    "dgesv": lambda: np.linalg.solve(A, B),
    "dpotrf": lambda: np.linalg.cholesky(DEFINITE),
    "dgeqrf": lambda: np.linalg.qr(A, "r"),
    "dsyevd": lambda: np.linalg.eigvalsh(DEFINITE),
    "dgetrf": lambda: scipy.linalg.lu_factor(A)[0],
    "dgesdd": lambda: scipy.linalg.svdvals(A),
    "numpy's gemm": lambda: A @ B,
    "scipy's gemm": lambda: HELD_DGEMM(1, A, B),
}
ALONE = {name: work() for name, work in WORK.items()}


def calls():
    return ballast.report()["calls"]


def backends_of(work):
    before = calls()
    work()
    return {backend for backend, count in calls().items() if count > before[backend]}


def product():
    return A @ B


@pytest.mark.parametrize("name", WORK)
def test_calls_move_to_opencl_and_back(name):
    before, routine_before = calls(), calls_of(name, "opencl")
    with ballast.enable("opencl", strict=True):
        np.testing.assert_allclose(WORK[name](), ALONE[name], atol=1e-11)
    after = calls()
    assert after["opencl"] > before["opencl"]
    assert (after["system"], after["reference"]) == (before["system"], before["reference"])
    assert name.endswith("gemm") or calls_of(name, "opencl") > routine_before
    np.testing.assert_array_equal(WORK[name](), ALONE[name])
    assert calls() == after


def test_small_calls_under_auto_keep_their_bits():
    with ballast.enable():
        for name, work in WORK.items():
            np.testing.assert_array_equal(work(), ALONE[name])


def test_blocks_nest_and_survive_an_exception():
    with ballast.enable("reference"):
        with pytest.raises(KeyError), ballast.enable("opencl"):
            assert backends_of(product) == {"opencl"}
            raise KeyError
        with ballast.disable():
            assert not ballast.is_enabled()
            assert backends_of(product) == set()
        assert backends_of(product) == {"reference"}
    assert backends_of(product) == set()


def test_plain_calls_may_repeat():
    for _ in range(2):
        ballast.enable("reference")
    assert ballast.is_enabled()
    assert backends_of(product) == {"reference"}
    for _ in range(2):
        ballast.disable()
    assert backends_of(product) == set()


def test_variables_are_read_again_by_each_enable(monkeypatch):
    monkeypatch.setenv("BALLAST_BACKEND", "reference")
    with ballast.enable():
        assert backends_of(product) == {"reference"}


def test_sessions_that_share_a_report_file_are_counted_once(monkeypatch):
    monkeypatch.setenv("BALLAST_REPORT", "/dev/null")
    before = calls()["reference"]
    for strict in False, True:
        with ballast.enable("reference", strict=strict):
            product()
    assert calls()["reference"] == before + 2


def test_switching_while_other_threads_compute():
    stop, wrong = threading.Event(), []

    def compute():
        while not stop.is_set():
            wrong.extend(name for name, work in WORK.items() if not np.allclose(work(), ALONE[name]))

    threads = [threading.Thread(target=compute) for _ in range(2)]
    goal = calls()["reference"] + 200
    for thread in threads:
        thread.start()
    while calls()["reference"] < goal and all(thread.is_alive() for thread in threads):
        for backend in "reference", "auto":
            with ballast.enable(backend):
                stop.wait(0.001)
    stop.set()
    for thread in threads:
        thread.join()
    assert wrong == []


@pytest.mark.parametrize("name", ["dgesv", "numpy's gemm"])
def test_strict_mode_raises_afterwards_and_the_result_is_right(monkeypatch, name):
    # No operand fits, which a query does not reveal.
    monkeypatch.setenv("BALLAST_DEVICE_MEMORY", "1")
    ballast.enable("opencl", strict=True)
    with pytest.warns(RuntimeWarning, match="the CPU has computed"):
        result = WORK[name]()
    with pytest.raises(ballast.BallastError):
        ballast.linalg.inv(A)
    with pytest.raises(ballast.BallastError, match="failed on Ballast"):
        ballast.disable()
    assert not ballast.is_enabled()
    np.testing.assert_allclose(result, ALONE[name], atol=1e-11)


def test_the_report_has_the_documented_fields():
    with ballast.enable("opencl", strict=True):
        product()
    report = ballast.report()
    assert set(report) == set(ballast.Report.__annotations__)
    assert {"family": "gemm", "precision": "d"}.items() <= next(
        entry for entry in report["parameters"] if (entry["family"], entry["precision"]) == ("gemm", "d")
    ).items()


def test_a_listed_device_can_be_chosen(queue):
    (device,) = (device for device in ballast.devices() if device["selected"])
    assert (device["compute_units"], device["has_float64"]) == (queue.device.max_compute_units, True)
    with ballast.enable("opencl", device=device["index"], strict=True):
        assert backends_of(product) == {"opencl"}


def test_blocks_of_two_threads_may_end_in_the_order_that_they_began():
    second_has_begun, first_has_ended = threading.Event(), threading.Event()
    inside_second = []

    def second():
        with ballast.enable("reference"):
            second_has_begun.set()
            first_has_ended.wait()
            inside_second.append(backends_of(product))

    thread = threading.Thread(target=second)
    with ballast.enable("opencl"):
        thread.start()
        second_has_begun.wait()
    first_has_ended.set()
    thread.join()
    assert inside_second == [{"reference"}]
    assert not ballast.is_enabled()


def test_a_block_undoes_the_plain_calls_in_it_and_may_be_used_again():
    block = ballast.enable("reference")
    ballast.disable()
    for _ in range(2):
        with block:
            assert backends_of(product) == {"reference"}
            for _ in range(3):
                ballast.enable("opencl")
        assert not ballast.is_enabled()
