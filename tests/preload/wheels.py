"""Work for PyPI's NumPy and SciPy. Each function named on the command line checks its own results."""

import hashlib
import sys

import numpy as np

random = np.random.default_rng(1)


def integers(rows, cols, dtype=np.float64):
    real, imaginary = random.integers(-4, 5, (2, rows, cols))
    return (real + 1j * imaginary if np.issubdtype(dtype, np.complexfloating) else real).astype(dtype)


def product(a, b):
    """Without BLAS."""
    return np.einsum("ik,kj->ij", a, b)


def positive_definite(n):
    a = integers(n, n)
    return product(a, a.T) + n * np.eye(n)


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)


def matmul(dtype=np.float64):
    a, b = integers(70, 33, dtype), integers(33, 51, dtype)
    for left, right in [(a, b), (np.asfortranarray(a), b), (a[:, :20], b[:20, 1:]), (a, a.T)]:
        assert np.array_equal(left @ right, product(left, right))


def matmul_in_every_precision():
    for dtype in (np.float32, np.float64, np.complex64, np.complex128):
        matmul(dtype)


def solve():
    a, x = integers(70, 70), integers(70, 3)
    close(np.linalg.solve(a, product(a, x)), x)


def inv():
    a = integers(70, 70)
    close(product(np.linalg.inv(a), a), np.eye(70))
    a[:, 40] = 0
    np.testing.assert_raises(np.linalg.LinAlgError, np.linalg.inv, a)


def det():
    upper = np.triu(integers(42, 42), 1) + 2 * np.eye(42)
    close(np.linalg.det(upper[::-1]) / 2.0**42, -1)


def cholesky():
    a = positive_definite(70)
    lower = np.linalg.cholesky(a)
    close(product(lower, lower.T), a)
    np.testing.assert_raises(np.linalg.LinAlgError, np.linalg.cholesky, -a)


def decompositions():
    from scipy import linalg

    a, b, x = integers(70, 40), positive_definite(40), integers(40, 2)
    close(product(*np.linalg.qr(a)), a)
    close(np.linalg.lstsq(a, product(a, x))[0], x)
    u, s, vt = np.linalg.svd(a, full_matrices=False)
    close(product(u * s, vt), a)
    for values, vectors in (np.linalg.eigh(b), linalg.eigh(b)):
        close(product(vectors * values, vectors.T), b)
    close(linalg.eigh(3 * b, b, eigvals_only=True), np.full(40, 3))
    close(product(linalg.inv(a[:40]), a[:40]), np.eye(40))


def not_finite():
    from scipy.linalg import lapack

    for bad in (np.nan, np.inf):
        a = positive_definite(40)
        a[20, 10] = a[10, 20] = bad
        np.testing.assert_raises(np.linalg.LinAlgError, np.linalg.svd, a)
        assert not np.isfinite(np.linalg.qr(a)[1]).all()
        assert lapack.dgesdd(a)[-1] == (-4 if np.isnan(bad) else 1)


def separation():
    """tgsyl reads what gecon leaves in its workspace."""
    from scipy.linalg import lapack

    a, b = np.triu(integers(5, 5)) + 10 * np.eye(5), np.triu(integers(5, 5)) - 10 * np.eye(5)
    estimate = lapack.dtgsyl(a, b, a, np.eye(5), np.eye(5), b, ijob=4)[3]
    print("separation", round(estimate, 9))


def scipy_gemm():
    from scipy.linalg.blas import dgemm

    a, b = integers(70, 33), integers(51, 33)
    assert np.array_equal(dgemm(2, a, b, trans_b=1), 2 * product(a, b.T))


def scipy_solves():
    from scipy import linalg

    a, x = positive_definite(70), integers(70, 3)
    close(linalg.lu_solve(linalg.lu_factor(a), product(a, x)), x)
    close(linalg.cho_solve(linalg.cho_factor(a), product(a, x)), x)


def beyond_the_standard():
    """OpenBLAS lets 114 stand for a conjugate with no transpose."""
    import ctypes

    a = integers(3, 3, np.complex128)
    c, one, zero = np.zeros_like(a), np.ones(1, complex), np.zeros(1, complex)
    n, at = ctypes.c_int64(3), lambda array: ctypes.c_void_p(array.ctypes.data)
    ctypes.CDLL(None).scipy_cblas_zgemm64_(101, 114, 111, n, n, n, at(one), at(a), n, at(a), n, at(zero), at(c), n)
    assert np.array_equal(c, product(a.conj(), a))


def digest():
    a = random.random((400, 400))
    b = a @ a.T + 400 * np.eye(400)
    results = [b, np.linalg.solve(b, a), np.linalg.cholesky(b), np.linalg.inv(b), np.linalg.qr(a)[1]]
    print("digest", hashlib.sha1(np.array(results).tobytes()).hexdigest())


def list_libraries():
    with open("/proc/self/maps") as maps:
        print(*{line.split("/")[-1].strip() for line in maps if ".so" in line})


for name in sys.argv[1:]:
    globals()[name]()
