"""pyopencl's arrays. Their elements never leave the device, and the results belong to the first operand's queue."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array
from pyopencl.array import Array as DeviceArray

from .._native import Memory, Part, Step
from ._space import DType, Shape, Space, repeats_elements


def _view(a: DeviceArray, shape: Shape, strides: Shape, offset: int, dtype: DType) -> DeviceArray:
    """Strides and the offset are in bytes, from the start of the buffer."""
    return DeviceArray(
        a.queue, shape, dtype, allocator=a.allocator, data=a.base_data, offset=offset, strides=strides, events=a.events
    )


def _converted(a: DeviceArray, dtype: DType) -> DeviceArray:
    """pyopencl converts only contiguous arrays, so this converts all that lies between the first and last element."""
    if a.dtype.kind not in "biufc" or a.dtype == np.float16 or dtype == np.float16:
        raise TypeError(f"a pyopencl array of {a.dtype} cannot be converted to {dtype}")
    size = a.dtype.itemsize
    reaches = [(length - 1) * stride for length, stride in zip(a.shape, a.strides, strict=True)]
    before, after = -sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
    stored = np.dtype(np.uint8) if a.dtype.kind == "b" else a.dtype
    span = _view(a, ((before + after) // size + 1,), (size,), a.offset - before, stored).astype(dtype)
    strides = tuple(stride // size * dtype.itemsize for stride in a.strides)
    return _view(span, a.shape, strides, before // size * dtype.itemsize, dtype)


def _check(a: DeviceArray, context: cl.Context) -> None:
    if a.context != context:
        raise ValueError("the pyopencl arrays belong to different contexts")
    if a.size > 0 and not isinstance(a.base_data, cl.MemoryObjectHolder):
        raise TypeError(f"a pyopencl array must be stored in a Buffer, not in {type(a.base_data).__name__}")
    if not a.dtype.isnative:
        raise TypeError(f"a pyopencl array must have the machine's byte order, not {a.dtype.str}")
    if any(distance % a.dtype.itemsize for distance in (a.offset, *a.strides)):
        raise ValueError("the offset and strides of a pyopencl array must be multiples of the size of its elements")


class Device(Space[DeviceArray]):
    def __init__(self, arrays: Sequence[DeviceArray]) -> None:
        super().__init__()
        queues = [a.queue for a in arrays if a.queue is not None]
        if not queues:
            raise ValueError("no pyopencl array has a queue; give one a queue with with_queue()")
        self._queue, self._allocator = queues[0], arrays[0].allocator
        for a in arrays:
            _check(a, self._queue.context)
        # Work that was enqueued by hand is in no array's events.
        self._earlier = [cl.enqueue_marker(queue) for queue in set(queues) if queue != self._queue]
        for queue in set(queues) - {self._queue}:
            queue.flush()

    def _in_type(self, a: DeviceArray, dtype: DType) -> DeviceArray:
        if a.dtype == dtype:
            return a
        if a.size == 0:
            return self.empty(a.shape, dtype)
        if self._earlier:
            cl.enqueue_barrier(self._queue, wait_for=self._earlier)
        return _converted(a.with_queue(self._queue), dtype)

    def readable(self, a: DeviceArray, dtype: DType) -> DeviceArray:
        a = self._in_type(a, dtype)
        if not repeats_elements(a):
            return a
        copy = self.empty(a.shape, dtype)
        self.copy(a, copy)
        return copy

    def takes_product(self, out: DeviceArray, factors: Sequence[DeviceArray]) -> bool:
        # Sub-buffers can overlap without being equal.
        def whole_buffer(a: DeviceArray) -> int:
            buffer: Any = a.base_data
            return int((buffer.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT) or buffer).int_ptr)

        return all(whole_buffer(out) != whole_buffer(a) for a in factors)

    def empty(self, shape: Shape, dtype: DType) -> DeviceArray:
        return DeviceArray(self._queue, shape, dtype, allocator=self._allocator)

    def zeros(self, shape: Shape, dtype: DType) -> DeviceArray:
        result = self.empty(shape, dtype)
        if result.size > 0:
            result.add_event(cl.enqueue_fill_buffer(self._queue, result.base_data, np.uint8(0), 0, result.nbytes))
        return result

    def identity(self, order: int, dtype: DType) -> DeviceArray:
        line = np.zeros(2 * order + 1, dtype)
        line[order] = 1
        size = dtype.itemsize
        return _view(pyopencl.array.to_device(self._queue, line), (order, order), (size, -size), order * size, dtype)

    def transposed(self, a: DeviceArray) -> DeviceArray:
        def swapped(axes: Shape) -> Shape:
            return (*axes[:-2], axes[-1], axes[-2])

        return _view(a, swapped(a.shape), swapped(a.strides), a.offset, a.dtype)

    def copy(self, source: DeviceArray, target: DeviceArray) -> None:
        self.blas(Step.copy, self._in_type(source, target.dtype), None, target)

    def clear_below_diagonal(self, a: DeviceArray) -> None:
        if a.size > 0 and a.shape[-2] > 1:
            below = a[..., 1:, : a.shape[-2] - 1]
            self.blas(Step.clear, below, None, below, Part.lower_triangle, Part.lower_triangle)

    def column_squares(self, a: DeviceArray, real: DType) -> DeviceArray:
        norms = self.empty(a.shape[1:], real)
        if norms.size == 0:
            return norms
        self.blas(Step.norm, self.transposed(a)[..., None], None, norms[:, None, None])
        squares = self.empty(norms.shape, real)
        self.blas(Step.multiply, norms[:, None, None], norms[:, None, None], squares[:, None, None])
        return squares

    def returned(self, result: DeviceArray, like: object) -> DeviceArray:
        return result

    def _locate(self, a: DeviceArray) -> tuple[Memory, int, int]:
        buffer: Any = a.base_data
        return Memory.opencl, buffer.int_ptr, a.offset // a.dtype.itemsize

    def _queue_after(self, arrays: Sequence[DeviceArray]) -> tuple[int, list[int]]:
        # Another thread may drop an array's events during the call, so this object keeps them.
        self._awaited = [*self._earlier, *(event for a in arrays for event in a.events)]
        return self._queue.int_ptr, [event.int_ptr for event in self._awaited]

    def _note_event(self, event: int, output: DeviceArray) -> None:
        output.add_event(cl.Event.from_int_ptr(event, retain=False))
