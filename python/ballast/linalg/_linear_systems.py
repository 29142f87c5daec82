"""solve, inv and cholesky."""

from typing import Any

from numpy.linalg import LinAlgError

from .._native import Part, Routine
from ._arguments import (
    arrays_of,
    common_type,
    overridable,
    require_axis,
    require_inner_size,
    require_square,
    stack_shape,
)
from ._space import A, Space


def _solve_into(space: Space[A], a: A, b: A, x: A) -> None:
    info, _ = space.lapack(Routine.gesv, a, b=b, vt=x)
    if info != 0:
        raise LinAlgError("Singular matrix")


@overridable
def solve(a: Any, b: Any) -> Any:
    """Returns x with a @ x == b, as `numpy.linalg.solve` does. b is a vector only if it has one axis."""
    space, (matrix, sides) = arrays_of(a, b)
    require_square(matrix)
    dtype = common_type(matrix, sides)
    require_axis("solve", 1, sides)
    is_vector = sides.ndim == 1
    sides = sides[:, None] if is_vector else sides
    require_inner_size("solve", matrix, sides)
    x = space.empty(stack_shape(matrix, sides) + sides.shape[-2 : -1 if is_vector else None], dtype)
    _solve_into(space, space.readable(matrix, dtype), space.readable(sides, dtype), x[..., None] if is_vector else x)
    return space.returned(x, b)


@overridable
def inv(a: Any) -> Any:
    """Returns the inverse, as `numpy.linalg.inv` does."""
    space, (matrix,) = arrays_of(a)
    require_square(matrix)
    dtype = common_type(matrix)
    inverse = space.empty(matrix.shape, dtype)
    _solve_into(space, space.readable(matrix, dtype), space.identity(matrix.shape[-1], dtype), inverse)
    return space.returned(inverse, a)


@overridable
def cholesky(a: Any, /, *, upper: bool = False) -> Any:
    """Returns the lower or upper Cholesky factor from that triangle of a, as `numpy.linalg.cholesky` does."""
    space, (matrix,) = arrays_of(a)
    require_square(matrix)
    dtype = common_type(matrix)
    factor = space.zeros(matrix.shape, dtype)
    part = Part.upper_hermitian if upper else Part.lower_hermitian
    info, _ = space.lapack(Routine.potrf, space.readable(matrix, dtype), u=factor, part=part)
    if info != 0:
        raise LinAlgError("Matrix is not positive definite")
    return space.returned(factor, a)
