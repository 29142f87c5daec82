"""qr and lstsq."""

import math
import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import LinAlgError

from .._native import Routine
from ._arguments import arrays_of, common_type, overridable, real_type, require_stack
from ._space import A, Space

_DEPRECATED_MODES = {"f": "reduced", "full": "reduced", "e": "economic", "economic": "economic"}


class QRResult(NamedTuple):
    Q: Any
    R: Any


def _checked_mode(mode: str) -> str:
    if mode in ("reduced", "complete", "r", "raw"):
        return mode
    if mode not in tuple(_DEPRECATED_MODES):
        raise ValueError(f"Unrecognized mode '{mode}'")
    warnings.warn(f"The '{mode}' option is deprecated.", DeprecationWarning, stacklevel=4)
    return _DEPRECATED_MODES[mode]


def _factor_into(space: Space[A], a: A, factors: A) -> A:
    """Writes R and the reflectors, and returns their factors tau."""
    tau = space.empty((*a.shape[:-2], min(a.shape[-2:])), a.dtype)
    space.lapack(Routine.geqrf, a, u=factors, tau=tau)
    return tau


def _qr_of_wide(space: Space[A], a: A, wants_q: bool) -> tuple[A | None, A]:
    """R has the shape of a, so it holds the reflectors until Q is formed."""
    rows = a.shape[-2]
    r = space.empty(a.shape, a.dtype)
    tau = _factor_into(space, a, r)
    q = space.empty((*a.shape[:-1], rows), a.dtype) if wants_q else None
    if q is not None:
        space.lapack(Routine.orgqr, r[..., :rows], u=q, tau=tau)
    space.clear_below_diagonal(r)
    return q, r


def _qr_of_tall(space: Space[A], a: A, wants_q: bool, is_complete: bool) -> tuple[A | None, A]:
    """Q has room for the reflectors, so it is formed over them."""
    *stack, rows, cols = a.shape
    inner = rows if is_complete else cols
    q = (space.zeros if is_complete else space.empty)((*stack, rows, inner), a.dtype)
    r = space.zeros((*stack, inner, cols), a.dtype)
    tau = _factor_into(space, a, q[..., :cols])
    space.copy(q[..., :cols, :cols], r[..., :cols, :])
    space.clear_below_diagonal(r[..., :cols, :])
    if wants_q:
        space.lapack(Routine.orgqr, q, u=q, tau=tau)
    return q if wants_q else None, r


def _qr_of_empty(space: Space[A], a: A, is_complete: bool) -> tuple[A, A]:
    *stack, rows, cols = a.shape
    inner = rows if is_complete else min(rows, cols)
    return space.identities((*stack, rows, inner), a.dtype), space.empty((*stack, inner, cols), a.dtype)


@overridable
def qr(a: Any, mode: str = "reduced") -> Any:
    """Returns the QR factorisation, as `numpy.linalg.qr` does. The modes are reduced, complete, r and raw."""
    mode = _checked_mode(mode)
    space, (matrix,) = arrays_of(a)
    require_stack(matrix)
    matrix = space.readable(matrix, common_type(matrix))
    if mode == "raw":
        # NumPy's h is the transpose. It is the contiguous one, because pyopencl can fetch no other stack.
        h = space.empty(space.transposed(matrix).shape, matrix.dtype)
        tau = _factor_into(space, matrix, space.transposed(h))
        return space.returned(h, a), tau
    if mode == "economic":
        factors = space.empty(matrix.shape, matrix.dtype)
        _factor_into(space, matrix, factors)
        return space.returned(factors, a)
    if matrix.size == 0:
        q, r = _qr_of_empty(space, matrix, mode == "complete")
    elif matrix.shape[-2] <= matrix.shape[-1]:
        q, r = _qr_of_wide(space, matrix, mode != "r")
    else:
        q, r = _qr_of_tall(space, matrix, mode != "r", mode == "complete")
    return space.returned(r, a) if mode == "r" else QRResult(space.returned(q, a), space.returned(r, a))


def _checked_rcond(rcond: Any) -> float:
    given = np.asarray(rcond)
    if given.ndim != 0 or given.dtype.kind not in "biuf":
        raise TypeError(f"rcond must be a real number or None, not {rcond!r}")
    # LAPACK replaces every number outside (0, 1) by the rounding unit, and Ballast wants it finite.
    return float(given) if math.isfinite(given) else -1.0


@overridable
def lstsq(a: Any, b: Any, rcond: float | None = None) -> tuple[Any, Any, np.int32, Any]:
    """Returns the shortest x that minimises |a @ x - b|, the squared residuals, the rank and the singular values.

    It works as `numpy.linalg.lstsq` does. The default rcond is max(a.shape) times the epsilon of the result's type.
    """
    space, (matrix, sides) = arrays_of(a, b)
    is_vector = sides.ndim == 1
    sides = sides[:, None] if is_vector else sides
    for operand in (matrix, sides):
        if operand.ndim != 2:
            raise LinAlgError(f"{operand.ndim}-dimensional array given. Array must be two-dimensional")
    (rows, cols), count = matrix.shape, sides.shape[1]
    if sides.shape[0] != rows:
        raise LinAlgError("Incompatible dimensions")
    dtype = common_type(matrix, sides)
    real = real_type(dtype)
    cutoff = float(np.finfo(real).eps) * max(rows, cols) if rcond is None else _checked_rcond(rcond)

    # LAPACK's array has the right sides on entry, and then the solutions above the residuals.
    solved = space.zeros((max(rows, cols), count), dtype)
    if rows >= cols > 0:
        sides = space.readable(sides, dtype)
    else:
        if sides.size > 0:
            space.copy(sides, solved[:rows])
        sides = solved
    values = space.empty((min(rows, cols),), real)
    matrix = space.readable(matrix, dtype)
    info, rank = space.lapack(Routine.gelsd, matrix, b=sides, vt=solved, values=values, rcond=cutoff)
    if info != 0:
        raise LinAlgError("SVD did not converge in Linear Least Squares")

    x = space.empty((cols,) if is_vector else (cols, count), dtype)
    if x.size > 0:
        space.copy(solved[:cols], x[:, None] if is_vector else x)
    has_residuals = rank == cols < rows and count > 0
    residuals = space.column_squares(solved[cols:], real) if has_residuals else space.empty((0,), real)
    return space.returned(x, b), space.returned(residuals, b), np.int32(rank), values
