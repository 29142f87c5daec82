"""Bad input raises what NumPy raises, or an error that names the cause."""

import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest

import ballast
from ballast import linalg

SQUARE, WIDE, VECTOR = np.eye(3), np.ones((2, 3)), np.ones(3)
NAN = np.full((3, 3), np.nan)
FROZEN = np.frombuffer(SQUARE.tobytes()).reshape(3, 3)
UNARY = ["inv", "cholesky", "qr", "eigh", "svd"]


@pytest.mark.parametrize(
    ("name", "arguments", "options", "words"),
    [
        *[(name, [VECTOR], {}, "1-dimensional array given") for name in UNARY],
        *[(name, [None], {}, "0-dimensional array given") for name in UNARY],
        *[(name, [SQUARE.astype(np.float16)], {}, "float16 is unsupported") for name in UNARY],
        *[(name, [WIDE], {}, "must be square") for name in ("inv", "cholesky", "eigh")],
        ("inv", [SQUARE.astype(np.longdouble)], {}, "is unsupported"),
        ("inv", [SQUARE.astype(object)], {}, "object is unsupported"),
        ("inv", [[["a"]]], {}, "is unsupported"),
        ("inv", [[[1, 2], [3]]], {}, "inhomogeneous"),
        ("solve", [WIDE, VECTOR], {}, "must be square"),
        ("solve", [SQUARE, WIDE], {}, "size 2 is different from 3"),
        ("solve", [SQUARE, 1], {}, "enough dimensions"),
        ("solve", [np.ones((2, 3, 3)), np.ones((4, 3, 1))], {}, "could not be broadcast"),
        ("qr", [SQUARE, "thin"], {}, "Unrecognized mode 'thin'"),
        ("eigh", [SQUARE, "X"], {}, "UPLO argument"),
        ("svd", [WIDE], {"hermitian": True}, "must be square"),
        ("svd", [NAN], {}, "SVD did not converge"),
        ("lstsq", [SQUARE, WIDE], {}, "Incompatible dimensions"),
        ("lstsq", [SQUARE[None], VECTOR], {}, "must be two-dimensional"),
        ("lstsq", [SQUARE, VECTOR, "small"], {}, "rcond"),
        ("matmul", [WIDE, WIDE], {}, "size 2 is different from 3"),
        ("matmul", [2.0, WIDE], {}, "enough dimensions"),
        ("matmul", [np.ones((2, 3, 3)), np.ones((4, 3, 3))], {}, "could not be broadcast"),
        ("matmul", [SQUARE, SQUARE, WIDE], {}, "out has the shape"),
        ("matmul", [np.ones((2, 3, 3)), SQUARE, np.ones((1, 3, 3))], {}, "out has the shape"),
        ("matmul", [SQUARE, SQUARE, SQUARE.astype(int)], {}, "Cannot cast matmul output"),
        ("matmul", [SQUARE, SQUARE, FROZEN], {}, "read-only"),
        ("matmul", [SQUARE, SQUARE, SQUARE.tolist()], {}, "out must be an array"),
        ("matmul", [SQUARE * 1j, SQUARE], {"dtype": float}, "Cannot cast matmul input 0"),
    ],
)
def test_errors_are_of_numpys_kind(name, arguments, options, words):
    with pytest.raises((TypeError, ValueError)) as expected:
        (np.matmul if name == "matmul" else getattr(np.linalg, name))(*arguments, **options)
    with pytest.raises(TypeError if issubclass(expected.type, TypeError) else expected.type, match=words):
        getattr(linalg, name)(*arguments, **options)


@pytest.mark.parametrize("backend", ["auto", "opencl"])
def test_nan_and_inf_are_never_hidden(backend):
    with ballast.enable(backend, strict=True):
        assert np.isnan(linalg.solve(NAN, VECTOR)).all()
        assert np.isnan(linalg.lstsq(SQUARE, NAN)[0]).all()
        assert np.isnan(linalg.qr(NAN).Q).all()
        for name, more in ("cholesky", []), ("eigh", []), ("svd", []), ("lstsq", [VECTOR]):
            with pytest.raises(np.linalg.LinAlgError):
                getattr(linalg, name)(NAN, *more)
        with pytest.raises(np.linalg.LinAlgError):
            linalg.svd(np.full((3, 3), np.inf))


def test_a_result_too_large_for_memory():
    column = np.broadcast_to(1.0, (2**28, 1))
    with pytest.raises(MemoryError):
        linalg.matmul(column, column.T)


def test_deprecated_modes_warn():
    with pytest.warns(DeprecationWarning, match="'full' option"):
        assert linalg.qr(WIDE, "full").Q.shape == (2, 2)


def test_bad_device_arrays(queue):
    a = pyopencl.array.to_device(queue, SQUARE)
    elsewhere = pyopencl.array.to_device(cl.CommandQueue(cl.Context([queue.device])), SQUARE)
    beyond, askew = (pyopencl.array.Array(queue, (3, 3), float, data=a.base_data, offset=offset) for offset in (8, 4))
    for arguments, kind, words in [
        ((a, SQUARE), TypeError, "cannot be mixed"),
        ((a, elsewhere), ValueError, "different contexts"),
        ((a.with_queue(None),) * 2, ValueError, "has a queue"),
        ((a, beyond), ValueError, "its buffer holds 9"),
        ((a, askew), ValueError, "multiples of the size"),
    ]:
        for function in linalg.matmul, linalg.solve:
            with pytest.raises(kind, match=words):
                function(*arguments)
    with pytest.raises(TypeError, match="floating-point"):
        linalg.matmul(*(pyopencl.array.empty(queue, (2, 2), int),) * 2)
    with ballast.enable("system"), pytest.raises(ballast.BallastError, match="device buffers"):
        linalg.inv(a)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"backend": "opncl"}, ValueError, "'opncl' is not auto, opencl"),
        ({"backend": 3}, TypeError, "backend must be"),
        ({"backend": __file__}, ballast.BallastError, "cannot load the plugin"),
        ({"device": "no such thing"}, ballast.BallastError, '^there is no device "no such thing"'),
        ({"backend": "opencl", "device": 99}, ballast.BallastError, "99"),
        ({"device": 1.5}, TypeError, "device must be"),
        ({"strict": "no"}, TypeError, "strict must be"),
    ],
)
def test_bad_options(options, kind, words):
    with pytest.raises(kind, match=words):
        ballast.enable(**options)
    assert not ballast.is_enabled()
