"""NumPy's arrays, in host memory."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from .._native import Memory
from ._space import DType, Shape, Space, repeats_elements

HostArray = NDArray[Any]


def _is_addressable(a: HostArray) -> bool:
    """Returns whether the elements are aligned and a whole number of elements apart. A record's may not be."""
    return a.flags.aligned and all(stride % a.itemsize == 0 for stride in a.strides)


def _suits_cpu_blas(a: HostArray) -> bool:
    (rows, cols), (down, across), size = a.shape[-2:], a.strides[-2:], a.itemsize
    return min(rows, cols) == 1 or (across == size and down >= cols * size) or (down == size and across >= rows * size)


class Host(Space[HostArray]):
    def readable(self, a: HostArray, dtype: DType) -> HostArray:
        if a.dtype == dtype and _is_addressable(a) and not repeats_elements(a):
            return a
        return a.astype(dtype, order="K")

    def factor(self, a: HostArray, dtype: DType) -> HostArray:
        a = self.readable(a, dtype)
        # The CPU's BLAS takes no other strides, and the reference that would step in is far slower than a copy.
        return a.copy() if self.session.may_use_system_blas and not _suits_cpu_blas(a) else a

    def takes_product(self, out: HostArray, factors: Sequence[HostArray]) -> bool:
        is_plain = _is_addressable(out) and _suits_cpu_blas(out) and not repeats_elements(out)
        has_distinct_matrices = out.ndim == 2 or out.flags.c_contiguous
        return is_plain and has_distinct_matrices and not any(np.may_share_memory(out, a) for a in factors)

    def empty(self, shape: Shape, dtype: DType) -> HostArray:
        return np.empty(shape, dtype)

    def zeros(self, shape: Shape, dtype: DType) -> HostArray:
        return np.zeros(shape, dtype)

    def identity(self, order: int, dtype: DType) -> HostArray:
        line = np.zeros(2 * order + 1, dtype)
        line[order] = 1
        return as_strided(line[order:], (order, order), (dtype.itemsize, -dtype.itemsize))

    def transposed(self, a: HostArray) -> HostArray:
        return a.swapaxes(-1, -2)

    def copy(self, source: HostArray, target: HostArray) -> None:
        np.copyto(target, source)

    def clear_below_diagonal(self, a: HostArray) -> None:
        for row in range(1, a.shape[-2]):
            a[..., row, :row] = 0

    def column_squares(self, a: HostArray, real: DType) -> HostArray:
        parts = (a.real, a.imag) if a.dtype != real else (a,)
        return np.asarray(sum(np.einsum("ij,ij->j", part, part) for part in parts))

    def returned(self, result: HostArray, like: object) -> Any:
        if result.ndim == 0:
            return result[()]
        wrap = None if type(like) is np.ndarray else getattr(like, "__array_wrap__", None)
        return result if wrap is None else wrap(result)

    def _locate(self, a: HostArray) -> tuple[Memory, int, int]:
        return Memory.host, a.ctypes.data, 0

    def _queue_after(self, arrays: Sequence[HostArray]) -> tuple[int, list[int]]:
        return 0, []

    def _note_event(self, event: int, output: HostArray) -> None:
        """A call on host memory has finished when it returns."""
