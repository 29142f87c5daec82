from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar, overload

import numpy as np
from numpy.linalg import LinAlgError as LinAlgError
from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = [
    "EighResult",
    "LinAlgError",
    "QRResult",
    "SVDResult",
    "cholesky",
    "eigh",
    "inv",
    "lstsq",
    "matmul",
    "qr",
    "solve",
    "svd",
]

# This stands for pyopencl.array.Array, which need not be installed.
class _DeviceArray(Protocol):
    def with_queue(self, queue: Any, /) -> Any: ...

_Matrix = TypeVar("_Matrix")
_Vector = TypeVar("_Vector")
_Device = TypeVar("_Device", bound=_DeviceArray)
_Out = TypeVar("_Out", bound=NDArray[Any])
_Number = TypeVar("_Number", bound=np.inexact[Any])
_Inexact: TypeAlias = NDArray[np.inexact[Any]]
_Real: TypeAlias = NDArray[np.floating[Any]]
_Triangle: TypeAlias = Literal["L", "U", "l", "u"]
_ModeWithQ: TypeAlias = Literal["reduced", "complete"]

class QRResult(NamedTuple, Generic[_Matrix]):
    Q: _Matrix
    R: _Matrix

class EighResult(NamedTuple, Generic[_Vector, _Matrix]):
    eigenvalues: _Vector
    eigenvectors: _Matrix

class SVDResult(NamedTuple, Generic[_Matrix, _Vector]):
    U: _Matrix
    S: _Vector
    Vh: _Matrix

@overload
def matmul(x1: _Device, x2: _Device, /, out: _Device | None = None, *, dtype: DTypeLike | None = None) -> _Device: ...
@overload
def matmul(x1: ArrayLike, x2: ArrayLike, /, out: _Out, *, dtype: DTypeLike | None = None) -> _Out: ...
@overload
def matmul(x1: ArrayLike, x2: ArrayLike, /, out: None = None, *, dtype: DTypeLike | None = None) -> Any: ...
@overload
def solve(a: NDArray[_Number], b: NDArray[_Number]) -> NDArray[_Number]: ...
@overload
def solve(a: _Device, b: _Device) -> _Device: ...
@overload
def solve(a: ArrayLike, b: ArrayLike) -> _Inexact: ...
@overload
def inv(a: NDArray[_Number]) -> NDArray[_Number]: ...
@overload
def inv(a: _Device) -> _Device: ...
@overload
def inv(a: ArrayLike) -> _Inexact: ...
@overload
def cholesky(a: NDArray[_Number], /, *, upper: bool = False) -> NDArray[_Number]: ...
@overload
def cholesky(a: _Device, /, *, upper: bool = False) -> _Device: ...
@overload
def cholesky(a: ArrayLike, /, *, upper: bool = False) -> _Inexact: ...
@overload
def qr(a: _Device, mode: _ModeWithQ = "reduced") -> QRResult[_Device]: ...
@overload
def qr(a: _Device, mode: Literal["r"]) -> _Device: ...
@overload
def qr(a: _Device, mode: Literal["raw"]) -> tuple[_Device, _Device]: ...
@overload
def qr(a: ArrayLike, mode: _ModeWithQ = "reduced") -> QRResult[_Inexact]: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"]) -> _Inexact: ...
@overload
def qr(a: ArrayLike, mode: Literal["raw"]) -> tuple[_Inexact, _Inexact]: ...
@overload
def lstsq(a: _Device, b: _Device, rcond: float | None = None) -> tuple[_Device, _Device, np.int32, _Device]: ...
@overload
def lstsq(a: ArrayLike, b: ArrayLike, rcond: float | None = None) -> tuple[_Inexact, _Real, np.int32, _Real]: ...
@overload
def eigh(a: _Device, UPLO: _Triangle = "L") -> EighResult[_Device, _Device]: ...
@overload
def eigh(a: ArrayLike, UPLO: _Triangle = "L") -> EighResult[_Real, _Inexact]: ...
@overload
def svd(
    a: _Device, full_matrices: bool = True, compute_uv: Literal[True] = True, hermitian: bool = False
) -> SVDResult[_Device, _Device]: ...
@overload
def svd(a: _Device, full_matrices: bool = True, *, compute_uv: Literal[False], hermitian: bool = False) -> _Device: ...
@overload
def svd(a: _Device, full_matrices: bool, compute_uv: Literal[False], hermitian: bool = False) -> _Device: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, compute_uv: Literal[True] = True, hermitian: bool = False
) -> SVDResult[_Inexact, _Real]: ...
@overload
def svd(a: ArrayLike, full_matrices: bool = True, *, compute_uv: Literal[False], hermitian: bool = False) -> _Real: ...
@overload
def svd(a: ArrayLike, full_matrices: bool, compute_uv: Literal[False], hermitian: bool = False) -> _Real: ...
