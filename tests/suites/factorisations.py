"""A large solve, Cholesky, QR and SVD, each checked on a random vector without BLAS."""

import numpy as np
import scipy.linalg

N = 700  # past LAPACK's crossover to blocked code, and a multiple of no tile
random = np.random.default_rng(1)
a = random.standard_normal((N, N))
probe = random.standard_normal(N)


def applied(*factors, to=probe):
    for factor in reversed(factors):
        to = (factor * to).sum(axis=1)
    return to


def check(name, got, wanted, scale):
    error = np.abs(got - wanted).max() / np.abs(scale).max()
    assert error < N * np.finfo(float).eps, f"{name}: relative error {error}"
    print(f"{name} is good: {error:.1e}")


def check_product(name, matrix, *factors):
    check(name, applied(*factors), applied(matrix), applied(matrix))


x = np.linalg.solve(a, probe)
check("solve", applied(a, to=x), probe, applied(np.abs(a), to=np.abs(x)))

definite = a + a.T + N * np.eye(N)
lower = scipy.linalg.cholesky(definite, lower=True)
check_product("Cholesky", definite, lower, lower.T)

check_product("QR", a, *scipy.linalg.qr(a))

u, s, vt = np.linalg.svd(a)
check_product("SVD", a, u * s, vt)
