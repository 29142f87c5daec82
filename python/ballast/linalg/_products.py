"""matmul."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._native import Step
from ._arguments import arrays_of, overrides, require_axis, require_inner_size, stack_shape
from ._host import Host
from ._space import TYPES, Array, DType


def _product_type(a: Array, b: Array, wanted: DTypeLike, out: Array | None) -> DType:
    dtype = np.result_type(a.dtype, b.dtype) if wanted is None else np.dtype(wanted)
    casts = [("input 0", a.dtype, dtype), ("input 1", b.dtype, dtype)]
    for name, source, target in casts if out is None else [*casts, ("output", dtype, out.dtype)]:
        if not np.can_cast(source, target, "same_kind"):
            raise TypeError(f"Cannot cast matmul {name} from {source!r} to {target!r} with casting rule 'same_kind'")
    return dtype


def _as_matrices(product: Array, has_rows: bool, has_cols: bool) -> Array:
    """Gives a product the axes that a vector among its factors has dropped."""
    product = product if has_cols else product[..., None]
    return product if has_rows else product[..., None, :]


def _has_own_product(argument: object) -> bool:
    """A subclass may carry a mask or units, which only NumPy's own call brings up to date."""
    is_subclass = isinstance(argument, np.ndarray) and type(argument) not in (np.ndarray, np.memmap)
    return is_subclass or overrides(argument, "__array_ufunc__")


def matmul(x1: Any, x2: Any, /, out: Any = None, *, dtype: DTypeLike = None) -> Any:
    """Returns the matrix product, as `numpy.matmul` does. NumPy itself multiplies integers and other non-BLAS types."""
    if isinstance(out, tuple) and len(out) == 1:
        (out,) = out
    if any(map(_has_own_product, (x1, x2, out))):
        return np.matmul(x1, x2, out=out, dtype=dtype)
    space, (a, b, *given) = arrays_of(x1, x2) if out is None else arrays_of(x1, x2, out)
    on_host = isinstance(space, Host)
    if on_host and out is not None and not isinstance(out, np.ndarray):
        raise TypeError(f"out must be an array, not {type(out).__name__}")
    if on_host and out is not None and not out.flags.writeable:
        raise ValueError("output array is read-only")
    computed = _product_type(a, b, dtype, out)
    if computed not in TYPES and not on_host:
        raise TypeError(f"matmul of pyopencl arrays needs floating-point elements, not {computed}")
    if computed not in TYPES:
        return np.matmul(x1, x2, out, dtype=dtype)

    require_axis("matmul", 0, a)
    require_axis("matmul", 1, b)
    has_rows, has_cols = a.ndim > 1, b.ndim > 1
    a, b = a if has_rows else a[None, :], b if has_cols else b[:, None]
    require_inner_size("matmul", a, b)
    stack, own_axes = stack_shape(a, b), a.shape[-2:-1] * has_rows + b.shape[-1:] * has_cols
    result = given[0] if given else space.empty(stack + own_axes, computed)
    if result.ndim < len(stack + own_axes) or result.shape[result.ndim - len(own_axes) :] != own_axes:
        raise ValueError(f"matmul: out has the shape {result.shape}, but the product has {stack + own_axes}")
    target = _as_matrices(result, has_rows, has_cols)
    if stack_shape(a, b, target) != target.shape[:-2]:
        raise ValueError(f"matmul: out has the shape {result.shape}, but the product has {stack + own_axes}")

    if target.size > 0 and a.shape[-1] == 0:
        space.copy(space.zeros(target.shape[-2:], computed), target)
    elif target.size > 0:
        a, b = space.factor(a, computed), space.factor(b, computed)
        is_direct = out is None or (target.dtype == computed and space.takes_product(target, (a, b)))
        product = target if is_direct else space.empty(target.shape, computed)
        space.blas(Step.multiply, a, b, product)
        if not is_direct:
            space.copy(product, target)
    return space.returned(result, result) if out is None else out
