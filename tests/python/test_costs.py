"""What a call must not cost: copies, the interpreter lock, and waiting for a device."""

import json
import sys
import threading
import tracemalloc

import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest
from places import LAYOUTS

import ballast
from ballast import linalg


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["matmul", "solve", "inv", "cholesky", "qr", "lstsq", "eigh", "svd"])
def test_numpy_allocates_nothing_large_but_the_results(name, layout):
    a = layout(np.eye(100) + 0.001)
    arguments = {"matmul": (a, a), "solve": (a, a), "lstsq": (a, a[0])}.get(name, (a,))
    with ballast.enable("reference" if name == "matmul" else "system"):
        tracemalloc.start()
        results = getattr(linalg, name)(*arguments)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    results = results if isinstance(results, tuple) else (results,)
    assert all(result.flags.c_contiguous and result.flags.owndata for result in results)
    assert peak < sum(result.nbytes for result in results) + a.nbytes / 4


@pytest.mark.parametrize("function", [linalg.matmul, linalg.solve])
def test_other_threads_run_during_a_call(function):
    a, started, results = np.eye(400), threading.Event(), []

    def work():
        started.set()
        results.append(function(a, a))

    # With so long an interval, only a call that releases the lock lets this thread go on before the result is there.
    interval = sys.getswitchinterval()
    with ballast.enable("reference"):
        sys.setswitchinterval(1000)
        thread = threading.Thread(target=work)
        thread.start()
        started.wait()
        ran_meanwhile = not results
        thread.join()
        sys.setswitchinterval(interval)
    assert ran_meanwhile
    np.testing.assert_array_equal(results[0], a)


def test_under_auto_only_a_long_direct_call_pays_for_the_start(queue, tmp_path, monkeypatch):
    # By these costs the device is far faster, but takes days to start. The CPU needs 0.1 s at order 100.
    (device,) = (device for device in ballast.devices() if device["selected"])
    costs = {"format": 1, "device": device["name"], "platform": device["platform"], "driver": device["driver"]}
    costs |= {"device_gflops_s": 1e4, "device_gflops_d": 1e4, "transfer_gb_per_s": 10, "call_seconds": 1e-4}
    costs |= {"start_seconds": 1e6, "cpu_core_gflops_s": 0.02, "cpu_core_gflops_d": 0.02}
    (tmp_path / "ballast").mkdir()
    (tmp_path / "ballast" / "costs.json").write_text(json.dumps(costs))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def calls_on_opencl(function, order):
        a, before = np.eye(order), ballast.report()["calls"]["opencl"]
        np.testing.assert_array_equal(function(a, a + 1), a + 1)
        return ballast.report()["calls"]["opencl"] - before

    with ballast.enable(device=device["name"]):
        assert [calls_on_opencl(function, 100) for function in (np.matmul, np.linalg.solve)] == [0, 0]
        assert calls_on_opencl(linalg.matmul, 40) == 0
        assert calls_on_opencl(linalg.matmul, 100) == 1
        assert calls_on_opencl(np.linalg.solve, 100) == 0
        assert calls_on_opencl(linalg.solve, 100) == 1


def test_a_product_on_the_device_waits_for_other_queues_but_the_host_does_not(queue):
    other = cl.CommandQueue(queue.context)
    a = pyopencl.array.to_device(queue, np.ones((4, 4)))
    b = pyopencl.array.to_device(other, np.zeros((4, 4)))
    with ballast.enable("opencl", strict=True):
        linalg.matmul(a, a).finish()
        gate = cl.UserEvent(queue.context)
        cl.enqueue_copy(other, b.data, a.data, wait_for=[gate])
        product = linalg.matmul(a, b)
    status = product.events[-1].command_execution_status
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert status > cl.command_execution_status.COMPLETE
    assert product.queue == queue
    np.testing.assert_array_equal(product.get(), 4)
