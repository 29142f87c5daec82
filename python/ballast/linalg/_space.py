"""A space is where the arrays of a call live. The functions are written once, over this interface."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from .. import _native
from .._native import Part, Routine, Stack, Step
from .._switch import current_session

Shape = tuple[int, ...]
DType = np.dtype[Any]

TYPES: dict[DType, _native.Type] = {np.dtype(member.name): member for member in _native.Type}

_Self = TypeVar("_Self")


class Array(Protocol):
    """NumPy's and pyopencl's arrays have this much in common."""

    @property
    def shape(self) -> Shape: ...
    @property
    def strides(self) -> Shape: ...
    @property
    def ndim(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def dtype(self) -> DType: ...
    def __getitem__(self: _Self, index: Any, /) -> _Self: ...


A = TypeVar("A", bound=Array)


def repeats_elements(a: Array) -> bool:
    """Returns whether the matrices are broadcast from a row or a column."""
    return any(stride == 0 and length > 1 for length, stride in zip(a.shape[-2:], a.strides[-2:], strict=True))


class Space(ABC, Generic[A]):
    def __init__(self) -> None:
        self.session = current_session()

    @abstractmethod
    def readable(self, a: A, dtype: DType) -> A:
        """Returns `a` itself if Ballast can read it as this type, and else a copy."""

    def factor(self, a: A, dtype: DType) -> A:
        """Works like `readable`, for an operand of a product."""
        return self.readable(a, dtype)

    @abstractmethod
    def takes_product(self, out: A, factors: Sequence[A]) -> bool:
        """Returns whether the product of the factors can be written straight into `out`."""

    @abstractmethod
    def empty(self, shape: Shape, dtype: DType) -> A: ...

    @abstractmethod
    def zeros(self, shape: Shape, dtype: DType) -> A: ...

    @abstractmethod
    def identity(self, order: int, dtype: DType) -> A:
        """Returns an identity matrix to read from. It takes O(order) memory, as its rows are shifts of one vector."""

    @abstractmethod
    def transposed(self, a: A) -> A: ...

    @abstractmethod
    def copy(self, source: A, target: A) -> None:
        """Broadcasts `source` to `target`, and converts it to that type."""

    @abstractmethod
    def clear_below_diagonal(self, a: A) -> None:
        """The matrices must have at least as many columns as rows."""

    @abstractmethod
    def column_squares(self, a: A, real: DType) -> A:
        """Returns the squared norm of each column of a matrix."""

    @abstractmethod
    def returned(self, result: A, like: object) -> Any:
        """Gives a result the class of the argument `like`."""

    @abstractmethod
    def _locate(self, a: A) -> tuple[_native.Memory, int, int]:
        """Returns the kind of memory, the address or buffer, and the offset in elements."""

    @abstractmethod
    def _queue_after(self, arrays: Sequence[A]) -> tuple[int, list[int]]:
        """Returns the queue for a call on these arrays, and the events that it must wait for."""

    @abstractmethod
    def _note_event(self, event: int, output: A) -> None: ...

    def _stack(self, a: A | None, part: Part = Part.all) -> Stack | None:
        if a is None:
            return None
        if a.size == 0:
            # Such an array has no buffer, and its strides may be anything.
            return Stack(TYPES[a.dtype], _native.Memory.host, 0, 0, a.shape, [1] * a.ndim, part)
        strides = [stride // a.dtype.itemsize for stride in a.strides]
        return Stack(TYPES[a.dtype], *self._locate(a), a.shape, strides, part)

    def blas(self, step: Step, a: A, b: A | None, c: A, a_part: Part = Part.all, c_part: Part = Part.all) -> None:
        if c.size == 0:
            return
        operands = self._stack(a, a_part), self._stack(b), self._stack(c, c_part)
        queue, events = self._queue_after([array for array in (a, b, c) if array is not None])
        self._note_event(_native.run_blas(self.session.handle, step, c.shape[:-2], operands, queue, events), c)

    def identities(self, shape: Shape, dtype: DType) -> A:
        """Returns a new stack of identity matrices, which must be square or empty."""
        result = self.empty(shape, dtype)
        if result.size > 0:
            self.copy(self.identity(shape[-1], dtype), result)
        return result

    def mirrored(self, a: A) -> A:
        """Returns the Hermitian matrices whose lower triangles are those of `a`."""
        result = self.empty(a.shape, a.dtype)
        self.blas(Step.copy, a, None, result, a_part=Part.lower_hermitian)
        return result

    def lapack(
        self,
        routine: Routine,
        a: A,
        *,
        b: A | None = None,
        u: A | None = None,
        vt: A | None = None,
        tau: A | None = None,
        values: A | None = None,
        part: Part = Part.all,
        rcond: float = 0,
    ) -> tuple[int, int]:
        """Returns `info` and the rank. It only reads a and b: what LAPACK would write to them goes to u and vt."""
        stack_shape = (a if vt is None else vt).shape[:-2]
        if a.size == 0 or math.prod(stack_shape) == 0:
            return 0, 0
        columns = [None if vector is None else vector[..., None] for vector in (tau, values)]
        u_part = part if routine is Routine.potrf else Part.all
        operands = self._stack(a, part), self._stack(b), self._stack(u, u_part), *map(self._stack, (vt, *columns))
        queue, events = self._queue_after([array for array in (a, b, u, vt, tau, values) if array is not None])
        return _native.run_lapack(self.session.handle, routine, stack_shape, operands, rcond, queue, events)
