"""The checks and promotions that the functions share. The messages are NumPy's."""

import functools
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np
from numpy.linalg import LinAlgError

from ._host import Host
from ._space import Array, DType, Shape, Space

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def overrides(argument: object, protocol: str) -> bool:
    """Returns whether the argument's class has its own way to run NumPy's functions, as an array with units does."""
    plain = getattr(np.ndarray, protocol)
    return getattr(type(argument), protocol, plain) is not plain


def overridable(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Leaves a call to its namesake in `numpy.linalg` if an argument overrides that."""
    numpys: Callable[_Arguments, _Result] = getattr(np.linalg, function.__name__)

    @functools.wraps(function)
    def choose(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        is_overridden = any(overrides(argument, "__array_function__") for argument in (*arguments, *named.values()))
        return (numpys if is_overridden else function)(*arguments, **named)

    return choose


def arrays_of(*arguments: Any) -> tuple[Space[Any], list[Array]]:
    """Returns the space of the arguments, and each of them as an array."""
    # A program that has not imported pyopencl has none of its arrays.
    module = sys.modules.get("pyopencl.array")
    on_device = [module is not None and isinstance(argument, module.Array) for argument in arguments]
    if not any(on_device):
        return Host(), [np.asarray(argument) for argument in arguments]
    if not all(on_device):
        raise TypeError("pyopencl arrays cannot be mixed with arrays in host memory; use to_device() or get()")
    from ._device import Device

    return Device(arguments), list(arguments)


def common_type(*arrays: Array) -> DType:
    """Integers and booleans count as float64."""
    for a in arrays:
        if a.dtype.kind not in "biu" and a.dtype.char not in "fdFD":
            raise TypeError(f"array type {a.dtype.name} is unsupported in linalg")
    return np.result_type(*(a.dtype.char if a.dtype.kind in "fc" else "d" for a in arrays))


def real_type(dtype: DType) -> DType:
    return np.dtype(dtype.char.lower())


def require_stack(a: Array) -> None:
    if a.ndim < 2:
        raise LinAlgError(f"{a.ndim}-dimensional array given. Array must be at least two-dimensional")


def require_square(a: Array) -> None:
    require_stack(a)
    if a.shape[-2] != a.shape[-1]:
        raise LinAlgError("Last 2 dimensions of the array must be square")


def require_axis(function: str, operand: int, a: Array) -> None:
    if a.ndim == 0:
        raise ValueError(f"{function}: Input operand {operand} does not have enough dimensions (has 0, requires 1)")


def require_inner_size(function: str, a: Array, b: Array) -> None:
    if b.shape[-2] != a.shape[-1]:
        raise ValueError(
            f"{function}: Input operand 1 has a mismatch in its core dimension 0 "
            f"(size {b.shape[-2]} is different from {a.shape[-1]})"
        )


def stack_shape(*arrays: Array) -> Shape:
    shapes = {a.shape[:-2] for a in arrays}
    if len(shapes) == 1:
        return shapes.pop()
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " ".join(str(a.shape) for a in arrays)
        raise ValueError(f"operands could not be broadcast together with shapes {listed}") from None
