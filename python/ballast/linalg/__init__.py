"""NumPy's linear algebra on Ballast, for NumPy arrays and for pyopencl arrays, which stay on their device.

The functions have the signatures, results and errors of `numpy.linalg`, but compute float32 in float32.
"""

from numpy.linalg import LinAlgError

from ._least_squares import QRResult, lstsq, qr
from ._linear_systems import cholesky, inv, solve
from ._products import matmul
from ._spectra import EighResult, SVDResult, eigh, svd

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
