"""What the tests of ballast.linalg share."""

import numpy as np
import pyopencl.array

import ballast


def calls_of(routine, backend):
    entries = ballast.report()["routines"]
    return sum(entry["calls"] for entry in entries if (entry["routine"], entry["backend"]) == (routine, backend))


def adjoint(a):
    return a.swapaxes(-1, -2).conj()


class Place:
    """Makes test data in one precision, and calls Ballast on it with NumPy or pyopencl arrays."""

    def __init__(self, dtype, backend, queue):
        self.dtype, self.backend, self.queue = dtype, backend, queue
        self.real = np.finfo(dtype).dtype
        self._random = np.random.default_rng(1)

    def random(self, *shape):
        real, imaginary = self._random.standard_normal((2, *shape))
        return np.asarray(real + 1j * imaginary if self.dtype.kind == "c" else real).astype(self.dtype)

    def definite(self, *shape):
        a = self.random(*shape)
        return a + adjoint(a) + 6 * shape[-1] * np.eye(shape[-1], dtype=self.dtype)

    def send(self, a):
        """A view gets the same strides and offset on the device."""
        if self.queue is None or not isinstance(a, np.ndarray):
            return a
        if a.size == 0:
            return pyopencl.array.empty(self.queue, a.shape, a.dtype)
        owner = a if a.base is None else a.base
        data = pyopencl.array.to_device(self.queue, owner.ravel("K").view(np.uint8)).base_data
        offset = a.ctypes.data - owner.ctypes.data
        return pyopencl.array.Array(self.queue, a.shape, a.dtype, data=data, offset=offset, strides=a.strides)

    def fetch(self, result):
        if isinstance(result, tuple):
            parts = [self.fetch(part) for part in result]
            return type(result)(*parts) if hasattr(result, "_fields") else tuple(parts)
        if self.queue is None or isinstance(result, np.int32):
            return result
        assert isinstance(result, pyopencl.array.Array)
        if result.size == 0:
            return np.empty(result.shape, result.dtype)
        stored = np.empty(result.base_data.size, np.uint8)
        pyopencl.enqueue_copy(self.queue, stored, result.base_data, wait_for=result.events)
        return np.ndarray(result.shape, result.dtype, stored, result.offset, result.strides)

    def call(self, name, *arguments, computes=True, **options):
        """Also checks that the backend has computed, unless there is nothing to do, and that the inputs are intact."""
        arrays = [argument for argument in arguments if isinstance(argument, np.ndarray)]
        copies = [array.copy() for array in arrays]
        sent = [self.send(argument) for argument in arguments]
        before = ballast.report()["calls"][self.backend]
        result = self.fetch(getattr(ballast.linalg, name)(*sent, **options))
        assert not computes or ballast.report()["calls"][self.backend] > before
        for array, copy in zip(sent, copies, strict=False):
            np.testing.assert_array_equal(self.fetch(array), copy)
        return result

    def agrees(self, name, *arguments, computes=True, **options):
        """Compares each result with NumPy's. Returns Ballast's."""
        found = self.call(name, *arguments, computes=computes, **options)
        with ballast.disable():
            expected = (np.matmul if name == "matmul" else getattr(np.linalg, name))(*arguments, **options)
        assert getattr(found, "_fields", None) == getattr(expected, "_fields", None)
        for pair in zip(*(x if isinstance(x, tuple) else (x,) for x in (found, expected)), strict=True):
            self.assert_close(*pair)
        return found

    def assert_close(self, found, expected):
        assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
        tolerance = 300 * np.finfo(self.dtype).eps * np.abs(expected).max(initial=1)
        np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance, equal_nan=False)

    def assert_product(self, expected, first, *others):
        with ballast.disable():
            for factor in others:
                first = first @ factor
        self.assert_close(first, np.broadcast_to(expected, first.shape).astype(self.dtype))

    def assert_orthonormal(self, columns):
        self.assert_product(np.eye(columns.shape[-1]), adjoint(columns), columns)


def spread(a):
    wide = np.full(tuple(3 * length + 1 for length in a.shape), np.nan, a.dtype)
    view = wide[(slice(1, None, 3),) * a.ndim]
    view[...] = a
    return view


def padded(a):
    wide = np.full((*a.shape[:-1], a.shape[-1] + 3), np.nan, a.dtype)
    wide[..., 1:-2] = a
    return wide[..., 1:-2]


def reverse(a):
    return np.flip(np.flip(a).copy())


# Each gives the same elements in another layout.
LAYOUTS = [np.ascontiguousarray, np.asfortranarray, spread, padded, reverse]
