"""Computes with pyclblast, and compares with NumPy."""

import numpy as np
import pyclblast
import pyopencl as cl
from pyopencl.array import to_device

queue = cl.CommandQueue(cl.create_some_context(interactive=False))
random = np.random.default_rng(1)

for dtype in (np.float32, np.complex128, np.float16):
    a, b, c = (random.integers(-3, 4, shape).astype(dtype) for shape in ((5, 7), (7, 6), (5, 6)))
    on_a, on_b, on_c = (to_device(queue, matrix) for matrix in (a, b, c))
    pyclblast.gemm(queue, 5, 6, 7, on_a, on_b, on_c, a_ld=7, b_ld=6, c_ld=6, alpha=2, beta=-1).wait()
    np.testing.assert_array_equal(on_c.get(), 2 * a @ b - c)

norm = to_device(queue, np.zeros((1, 1)))
pyclblast.nrm2(queue, 2, to_device(queue, np.array([3.0, 4.0])), norm).wait()
np.testing.assert_array_equal(norm.get(), [[5]])
