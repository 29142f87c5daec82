"""What a call must not cost: copies, the interpreter lock, and waiting for a device."""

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
