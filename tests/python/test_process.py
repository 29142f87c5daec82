"""These tests need a process of their own."""

import json
import os
import re
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import ballast

COMMAND = [sys.executable, "-m", "ballast"]
SOURCE = Path(__file__).parents[2]
BENCHMARK = SOURCE / "python" / "benchmarks" / "beside_cupy.py"


def run(*words, **variables):
    finished = subprocess.run(words, env=os.environ | variables, capture_output=True, text=True, timeout=1800)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished


def run_python(program, *launcher, python=sys.executable, **variables):
    return run(*launcher, python, "-W", "error", "-c", textwrap.dedent(program), **variables)


def test_without_an_icd_loader_all_runs_on_numpys_own_library(tmp_path):
    (tmp_path / "libOpenCL.so.1").write_text("This hides the machine's loader.")
    program = """
        import ballast, numpy as np, pathlib
        assert ballast.devices() == []
        ballast.enable()
        assert np.allclose(ballast.linalg.solve(2 * np.eye(3), np.ones(3)), 0.5)
        assert ballast.report()["calls"] == {"opencl": 0, "system": 1, "reference": 0}
        assert "/libopenblas" not in pathlib.Path("/proc/self/maps").read_text()
        try:
            ballast.enable("opencl")
        except ballast.BallastError as error:
            print(error)
    """
    finished = run_python(program, LD_LIBRARY_PATH=str(tmp_path))
    assert "no usable OpenCL ICD loader" in finished.stdout
    assert finished.stderr == ""


def test_enable_starts_no_driver_and_reaches_a_scipy_that_is_imported_later():
    run_python("""
        import ballast, pathlib
        ballast.enable()
        assert "libOpenCL" not in pathlib.Path("/proc/self/maps").read_text()
        ballast.enable("reference")
        import scipy.linalg.lapack
        scipy.linalg.lapack.dpotrf([[4.0]])
        assert [entry["routine"] for entry in ballast.report()["routines"]] == ["dpotrf"]
    """)


def test_a_strict_variable_that_names_nothing_raises():
    program = """
        import ballast
        for attempt in ballast.enable, lambda: ballast.linalg.inv([[1]]):
            try:
                attempt()
            except ballast.BallastError as error:
                print(error)
    """
    assert run_python(program, BALLAST_STRICT="1", BALLAST_BACKEND="opncl").stdout.count("opncl") == 2


def test_under_ballast_run_disable_gives_the_calls_back_to_it(tmp_path):
    program = """
        import ballast, numpy as np
        a = np.eye(3)
        with ballast.enable("system"):
            np.linalg.cholesky(a)
        np.linalg.inv(a)
    """
    report = tmp_path / "report.json"
    run_python(program, *COMMAND, "run", "--backend", "reference", "--report", report, "--")
    ran = {entry["routine"]: entry["backend"] for entry in json.loads(report.read_text())["routines"]}
    assert ran == {"dpotrf": "system", "dgesv": "reference"}


def test_another_installations_run_keeps_its_calls():
    program = """
        import numpy as np, warnings
        np.linalg.inv(np.eye(3))
        import ballast
        warnings.filterwarnings("ignore", "NumPy's calls stay with the other installation")
        with ballast.enable():
            assert np.allclose(ballast.linalg.inv(np.linalg.inv(2 * np.eye(3))), 2 * np.eye(3))
    """
    other = Path(os.environ["TESTS_BUILD_FOLDER"], "bin", "ballast")
    run_python(program, other, "run", "--backend", "reference", "--")


def test_the_command_is_the_compiled_one_and_passes_on_default_signals():
    assert ballast.__version__ in run(*COMMAND, "--version").stdout
    ignored = int(run(*COMMAND, "run", "--", "grep", "SigIgn", "/proc/self/status").stdout.split()[1], 16)
    assert not ignored >> (signal.SIGPIPE - 1) & 1


def test_a_daemon_thread_inside_a_call_does_not_abort_the_exit():
    run_python("""
        import ballast, numpy as np, threading, time
        class SlowToEnd:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        def work(a=np.eye(100), matmul=ballast.linalg.matmul):
            while True:
                matmul(a, a)
        ballast.enable("reference")
        np.kept_until_exit = SlowToEnd()
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.05)
    """)


def test_the_benchmark_checks_and_times_all_eight():
    rows = json.loads(run(sys.executable, BENCHMARK, "--order", "24", "--backend", "system", "--json").stdout)["rows"]
    assert [row["function"] for row in rows if row["ballast_seconds"] > 0] == (
        ["matmul", "solve", "inv", "cholesky", "qr", "lstsq", "eigh", "svd"]
    )


@pytest.mark.long
def test_matrices_that_travel_in_several_pieces():
    finished = run(sys.executable, BENCHMARK, "solve", "inv", "cholesky", "--order", "1500", "--rounds", "1")
    assert finished.stdout.count("ms on opencl  ") == 3


@pytest.mark.long
def test_a_forked_child_computes_on_the_cpu():
    run_python("""
        import ballast, numpy as np, os, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        a = np.arange(9.0).reshape(3, 3)
        ballast.enable("opencl")
        expected = a @ (a + 1)
        if os.fork() == 0:
            os._exit(not (a @ (a + 1) == expected).all() or not (ballast.linalg.matmul(a, a + 1) == expected).all())
        assert os.wait()[1] == 0 and ballast.report()["calls"]["opencl"] == 1
    """)


@pytest.mark.long
@pytest.mark.parametrize("backend", ["system", "opencl"])
def test_numpys_own_tests_pass_on_ballast_linalg(backend):
    run(sys.executable, Path(__file__).with_name("numpys_tests.py"), backend)


@pytest.mark.long
def test_the_manuals_examples_run():
    examples = re.findall(r"```python\n(.*?)```", (SOURCE / "docs" / "python.md").read_text(), re.DOTALL)
    assert "dgesdd opencl 1" in run_python("".join(examples).replace("1000", "100")).stdout


@pytest.mark.long
def test_debians_numpy_and_scipy_move_too():
    program = """
        import numpy as np, scipy.linalg, ballast
        a = np.eye(5) + 1
        for _ in range(2):
            with ballast.enable("opencl", strict=True):
                assert np.allclose(np.linalg.inv(a) @ a, np.eye(5))
                assert np.allclose(scipy.linalg.cholesky(a, lower=True), ballast.linalg.cholesky(a))
            np.linalg.inv(a)
        ran = {entry["routine"]: entry["calls"] for entry in ballast.report()["routines"]}
        assert ran == {"dgesv": 2, "dpotrf": 4}, ran
        assert ballast.report()["calls"] == {"opencl": 8, "system": 0, "reference": 0}
        assert np.allclose(ballast.linalg.svd(a).S, [6, 1, 1, 1, 1]) and ballast.report()["calls"]["system"] > 0
    """
    run_python(program, python="/usr/bin/python3")
    run("/usr/bin/python3", BENCHMARK, "--order", "24", "--backend", "system")


@pytest.mark.long
def test_the_stubs_give_precise_types(tmp_path):
    (tmp_path / "user.py").write_text(
        "import ballast, numpy as np, numpy.typing as npt\n"
        "def use(a: npt.NDArray[np.float32]) -> None:\n"
        "    reveal_type(ballast.linalg.inv(a))\n"
        "    reveal_type(ballast.report()['calls'])\n"
        "    ballast.linalg.svd(a, compute_uv=False).U\n"
    )
    found = subprocess.run(["mypy", "--strict", "user.py"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line.split(":")[1] for line in found.splitlines() if "error:" in line] == ["5"]
    assert "_32Bit" in found and "dict[builtins.str, builtins.int]" in found
