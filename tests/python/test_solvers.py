import numpy as np
import pyopencl.array
import pytest
from places import LAYOUTS, adjoint, calls_of

from ballast import linalg

SHAPES = [(9, 9), (11, 6), (6, 11), (1, 1), (5, 1), (1, 5), (2, 1, 7, 4), (2, 4, 7)]
EMPTY_SHAPES = [(0, 0), (3, 0), (0, 3), (0, 4, 2), (2, 3, 0)]


def spoil_other_triangle(a, upper):
    return np.where(np.tri(a.shape[-1], k=-1 if upper else 0, dtype=bool) == upper, np.nan, a).astype(a.dtype)


def check_eigh(place, a, *arguments, **options):
    values, vectors = place.call("eigh", *arguments, **options)
    assert values.dtype == place.real and (np.diff(values) >= 0).all()
    place.assert_orthonormal(vectors)
    place.assert_product(a, vectors * values[..., None, :], adjoint(vectors))


def check_svd(place, a, *arguments, **options):
    u, s, vh = place.call("svd", *arguments, **options)
    count = min(a.shape[-2:])
    widths = a.shape[-2:] if options.get("full_matrices", True) else (count, count)
    assert (u.shape[-1], vh.shape[-2]) == widths
    assert s.dtype == place.real and (np.diff(s) <= 0).all() and (s >= 0).all()
    place.assert_orthonormal(u)
    place.assert_orthonormal(adjoint(vh))
    place.assert_product(a, u[..., :count] * s[..., None, :], vh[..., :count, :])
    place.assert_close(place.call("svd", *arguments, **options, compute_uv=False), s)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(place, layout):
    definite, tall = place.definite(13, 13), place.random(13, 8)
    general = definite + place.random(13, 13)
    place.agrees("solve", layout(general), layout(tall))
    place.agrees("inv", layout(general))
    place.agrees("cholesky", layout(definite))
    place.agrees("qr", layout(tall))
    place.agrees("lstsq", layout(tall), layout(general))
    check_eigh(place, definite, layout(definite))
    check_svd(place, tall, layout(tall))


@pytest.mark.parametrize(
    ("matrix", "sides"),
    [((1, 1), (1,)), ((5, 5), (5,)), ((5, 5, 5), (5,)), ((5, 5), (2, 5, 3)), ((2, 1, 5, 5), (3, 5, 1))],
)
def test_solve_broadcasts(place, matrix, sides):
    place.agrees("solve", place.definite(*matrix) + place.random(*matrix), place.random(*sides))


def test_arrays_that_repeat_their_elements(place):
    place.agrees("solve", place.definite(4, 4), np.broadcast_to(place.random(4, 1), (4, 3)))
    place.agrees("inv", np.broadcast_to(place.definite(4, 4), (2, 4, 4)))


@pytest.mark.parametrize("upper", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (7, 7), (2, 3, 4, 4)])
def test_only_the_named_triangle_is_read(place, shape, upper):
    a = place.definite(*shape)
    spoilt = spoil_other_triangle(a, upper)
    factor = place.call("cholesky", spoilt, upper=upper)
    lower = adjoint(factor) if upper else factor
    assert not np.triu(lower, 1).any()
    place.assert_product(a, lower, adjoint(lower))
    check_eigh(place, a, spoilt, UPLO="u" if upper else "L")


@pytest.mark.parametrize("mode", ["reduced", "complete", "r", "raw"])
@pytest.mark.parametrize("shape", SHAPES)
def test_qr(place, shape, mode):
    found = place.agrees("qr", place.random(*shape), mode)
    assert mode == "raw" or not np.tril(found if mode == "r" else found.R, -1).any()


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_svd(place, shape, full):
    a = place.random(*shape)
    check_svd(place, a, a, full_matrices=full)


def test_hermitian_svd_keeps_signs_and_null_vectors(place):
    indefinite = place.random(2, 6, 6)
    for a in indefinite + adjoint(indefinite), np.diag([0, -2, 1]).astype(place.dtype):
        check_svd(place, a, spoil_other_triangle(a, upper=False), hermitian=True)


@pytest.mark.parametrize("shape", [(9, 4), (4, 9), (5, 5), (3, 1)])
@pytest.mark.parametrize("sides", [(), (1,), (3,), (0,)])
def test_lstsq(place, shape, sides):
    place.agrees("lstsq", place.random(*shape) + 4 * np.eye(*shape, dtype=place.dtype), place.random(shape[0], *sides))


def test_lstsq_finds_the_rank_in_its_own_precision(place):
    a = place.random(8, 3)
    a[:, 2] = a[:, 0] / 3 + a[:, 1] / 7
    _, residuals, rank, _ = place.call("lstsq", a, place.random(8))
    assert (rank, residuals.shape) == (2, (0,))
    graded = np.diag([1, 0.1, 0.001]).astype(place.dtype)
    assert [place.agrees("lstsq", graded, place.random(3), rcond)[2] for rcond in (0.5, 0.01, -1)] == [1, 2, 3]


@pytest.mark.parametrize("shape", EMPTY_SHAPES)
def test_empty_matrices(place, shape):
    a = place.random(*shape)
    for mode in "reduced", "complete", "r", "raw":
        place.agrees("qr", a, mode, computes=False)
    for options in {}, {"full_matrices": False}, {"compute_uv": False}:
        place.agrees("svd", a, computes=False, **options)
    if a.ndim == 2:
        place.agrees("lstsq", a, place.random(shape[0], 2), computes=False)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3, 3), (2, 0, 0)])
def test_empty_squares(place, shape):
    a = place.random(*shape)
    for name in "inv", "cholesky", "eigh":
        place.agrees(name, a, computes=False)
    place.agrees("svd", a, hermitian=True, computes=False)
    place.agrees("solve", a, place.random(shape[-1]), computes=False)


def test_a_system_without_right_sides(place):
    place.agrees("solve", place.definite(3, 3), place.random(3, 0), computes=False)


def test_a_bad_matrix_anywhere_in_a_stack_raises(place):
    stack = place.definite(3, 4, 4)
    stack[1, 2] = stack[1, :, 2] = 0
    for name, more in ("solve", [place.random(4)]), ("inv", []):
        with pytest.raises(np.linalg.LinAlgError, match="Singular matrix"):
            place.call(name, stack, *more)
    with pytest.raises(np.linalg.LinAlgError, match="not positive definite"):
        place.call("cholesky", stack)


def test_each_type_is_computed_in_its_own_precision(place):
    routine = {"f": "s", "d": "d", "F": "c", "D": "z"}[place.dtype.char] + "gesv"
    before = calls_of(routine, place.backend)
    place.agrees("inv", place.definite(3, 3))
    assert calls_of(routine, place.backend) == before + 1


def test_integers_and_booleans_become_double(place):
    a = np.array([[4, 9, 1], [9, 9, 9], [1, 9, 3]], np.int32)[::2, ::2]
    for name in "inv", "cholesky", "qr":
        place.agrees(name, a)
    place.agrees("solve", np.eye(2, dtype=bool), a)
    place.agrees("lstsq", a, np.ones(2, np.float32))


@pytest.mark.long
def test_orders_beyond_one_block(place):
    definite, tall = place.definite(300, 300), place.random(300, 170)
    place.agrees("matmul", definite.T, tall)
    place.agrees("inv", definite[::-1])
    place.agrees("cholesky", definite, upper=True)
    place.agrees("qr", tall)
    place.agrees("lstsq", tall, definite[:, ::50])
    check_eigh(place, definite, definite)
    check_svd(place, tall.T, tall.T)


def test_awkward_host_memory():
    a = np.array([[4, 1j], [-1j, 3]])
    record = np.zeros((2, 2), [("value", complex), ("tag", float)])
    unaligned = np.zeros(a.nbytes + 1, np.uint8)[1:].view(complex).reshape(2, 2)
    record["value"] = unaligned[...] = a
    frozen = np.frombuffer(a.tobytes(), complex).reshape(2, 2)
    for given in record["value"], unaligned, frozen, a.astype(">c16"), a.tolist():
        np.testing.assert_allclose(linalg.matmul(linalg.inv(given), given), np.eye(2), atol=1e-15)


def test_subclasses_are_kept():
    class Tagged(np.ndarray):
        pass

    a = np.eye(2).view(Tagged)
    results = linalg.matmul(a, a), linalg.solve(a, a), linalg.inv(a), linalg.qr(a).R, linalg.svd(a).U
    assert {type(result) for result in results} == {Tagged}
    assert type(linalg.eigh(a).eigenvalues) is np.ndarray


@pytest.mark.parametrize("name", ["solve", "inv", "cholesky", "qr", "lstsq", "eigh", "svd"])
def test_an_array_with_rules_of_its_own_gets_the_call(name):
    class WithUnits(np.ndarray):
        def __array_function__(self, function, types, arguments, named):
            return function

    more = [np.ones(2)] * (name in ("solve", "lstsq"))
    assert getattr(linalg, name)(np.eye(2).view(WithUnits), *more) is getattr(np.linalg, name)


def test_a_raw_stack_can_be_fetched_from_the_device(queue):
    stack = np.random.default_rng(1).standard_normal((2, 4, 3))
    h, _ = linalg.qr(pyopencl.array.to_device(queue, stack), "raw")
    np.testing.assert_allclose(h.get(), np.linalg.qr(stack, "raw")[0], atol=1e-13)
