"""eigh and svd."""

from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import LinAlgError

from .._native import Part, Routine
from ._arguments import arrays_of, common_type, overridable, real_type, require_square, require_stack
from ._host import Host, HostArray
from ._space import A, Space


class EighResult(NamedTuple):
    eigenvalues: Any
    eigenvectors: Any


class SVDResult(NamedTuple):
    U: Any
    S: Any
    Vh: Any


def _eigenvalues(space: Space[A], a: A, part: Part, vectors: A | None) -> A:
    values = space.empty(a.shape[:-1], real_type(a.dtype))
    info, _ = space.lapack(Routine.syevd, a, u=vectors, values=values, part=part)
    if info != 0:
        raise LinAlgError("Eigenvalues did not converge")
    return values


@overridable
def eigh(a: Any, UPLO: str = "L") -> EighResult:
    """Returns the ascending eigenvalues and the eigenvectors from one triangle, as `numpy.linalg.eigh` does."""
    if not isinstance(UPLO, str) or UPLO.upper() not in ("L", "U"):
        raise ValueError("UPLO argument must be 'L' or 'U'")
    space, (matrix,) = arrays_of(a)
    require_square(matrix)
    dtype = common_type(matrix)
    vectors = space.empty(matrix.shape, dtype)
    part = Part.upper_hermitian if UPLO.upper() == "U" else Part.lower_hermitian
    values = _eigenvalues(space, space.readable(matrix, dtype), part, vectors)
    return EighResult(values, space.returned(vectors, a))


def _singular_values(space: Space[A], a: A, u: A | None = None, vh: A | None = None) -> A:
    values = space.empty((*a.shape[:-2], min(a.shape[-2:])), real_type(a.dtype))
    info, _ = space.lapack(Routine.gesdd, a, u=u, vt=vh, values=values)
    if info != 0:
        raise LinAlgError("SVD did not converge")
    return values


def _general_svd(space: Space[A], a: A, full_matrices: bool) -> tuple[A, A, A]:
    *stack, rows, cols = a.shape
    left, right = (rows, cols) if full_matrices else (min(rows, cols),) * 2
    # LAPACK leaves the vectors of an empty matrix unset.
    allocate = space.empty if a.size > 0 else space.identities
    u, vh = allocate((*stack, rows, left), a.dtype), allocate((*stack, right, cols), a.dtype)
    return u, _singular_values(space, a, u, vh), vh


def _hermitian_svd(space: Host, a: HostArray) -> tuple[HostArray, HostArray, HostArray]:
    """The singular values are the magnitudes of the eigenvalues, whose signs go into the right vectors."""
    vectors = space.empty(a.shape, a.dtype)
    values = _eigenvalues(space, a, Part.lower_hermitian, vectors)
    order = np.argsort(abs(values))[..., ::-1]
    values = np.take_along_axis(values, order, -1)
    u = np.take_along_axis(vectors, order[..., None, :], -1)
    v = np.multiply(u, np.copysign(1, values)[..., None, :], out=vectors)
    return u, abs(values), space.transposed(np.conjugate(v, out=v) if v.dtype.kind == "c" else v)


@overridable
def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True, hermitian: bool = False) -> Any:
    """Returns the singular value decomposition, or only its descending values, as `numpy.linalg.svd` does."""
    space, (given,) = arrays_of(a)
    require_square(given) if hermitian else require_stack(given)
    matrix = space.readable(given, common_type(given))
    if hermitian and isinstance(space, Host):
        if not compute_uv:
            return np.sort(abs(_eigenvalues(space, matrix, Part.lower_hermitian, None)))[..., ::-1]
        u, values, vh = _hermitian_svd(space, matrix)
    else:
        # Sorting eigenvalues would take them off the device.
        matrix = space.mirrored(matrix) if hermitian else matrix
        if not compute_uv:
            return _singular_values(space, matrix)
        u, values, vh = _general_svd(space, matrix, full_matrices)
    return SVDResult(space.returned(u, a), values, space.returned(vh, a))
