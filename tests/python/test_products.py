import numpy as np
import pytest
from places import LAYOUTS

from ballast import linalg


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(place, layout):
    place.agrees("matmul", layout(place.random(19, 7)), layout(place.random(7, 12)))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((5,), (5,)),
        ((5,), (5, 3)),
        ((4, 5), (5,)),
        ((4, 1), (1, 3)),
        ((2, 4, 5), (5,)),
        ((5,), (2, 5, 3)),
        ((2, 4, 5), (5, 3)),
        ((2, 1, 4, 5), (3, 5, 6)),
    ],
)
def test_vectors_and_stacks(place, left, right):
    place.agrees("matmul", place.random(*left), place.random(*right))


def test_stacks_and_rows_that_are_views(place):
    place.agrees("matmul", place.random(4, 3, 2, 5).transpose(2, 1, 0, 3)[::-1], place.random(5, 4))
    place.agrees("matmul", np.broadcast_to(place.random(5), (4, 5)), np.broadcast_to(place.random(5, 1), (5, 3)))


@pytest.mark.parametrize(("left", "right"), [((3, 0), (0, 2)), ((0, 3), (3, 2)), ((0, 2, 3), (3, 2)), ((0,), (0,))])
def test_empty(place, left, right):
    place.agrees("matmul", place.random(*left), place.random(*right), computes=False)


def test_promotes_as_numpy_does(place):
    place.agrees("matmul", np.arange(24, dtype=np.int16).reshape(4, 6)[::-1, ::2], place.random(3, 2))


def test_out_may_be_an_input_or_a_view(place):
    a, b = place.random(6, 6), place.random(6, 6)
    left, right, wide = place.send(a.copy()), place.send(b), place.send(np.zeros((2, 6, 12), place.dtype))
    linalg.matmul(left, right, out=wide[:, :, ::2])
    place.assert_product(place.fetch(wide)[1, :, ::2], a, b)
    assert not place.fetch(wide)[:, :, 1::2].any()
    assert linalg.matmul(left, right, out=left) is left
    place.assert_product(place.fetch(left), a, b)


@pytest.mark.parametrize("dtype", [np.int64, np.bool_, np.float16, np.longdouble, object])
def test_other_types_give_numpys_result(dtype):
    a = (np.arange(6).reshape(2, 3) + (2**60 if dtype is np.int64 else 0)).astype(dtype)
    np.testing.assert_array_equal(linalg.matmul(a, a.T), a @ a.T, strict=True)


def test_dtype_and_a_wider_out():
    a = np.arange(4).reshape(2, 2)
    np.testing.assert_array_equal(linalg.matmul(a, a, dtype=np.float32), np.float32(a @ a), strict=True)
    np.testing.assert_array_equal(linalg.matmul(a / 1, a, out=np.empty((2, 2), complex)), a @ a)


def test_two_vectors_give_a_scalar():
    product = linalg.matmul([1.0, 2], [3, 4])
    assert (type(product), product) == (np.float64, 11)


def test_masks_and_subclasses_are_as_numpy_has_them():
    masked = np.ma.array([[1.0, -999], [3, 4]], mask=[[0, 1], [0, 0]])
    assert linalg.matmul(masked, np.eye(2)).mask.tolist() == np.matmul(masked, np.eye(2)).mask.tolist()
    assert type(linalg.matmul([[1.0, 2]], np.eye(2).view(np.matrix))) is np.matrix


def test_out_may_be_a_tuple_of_one_array():
    out = np.zeros((2, 2))
    assert linalg.matmul(np.eye(2), np.full((2, 2), 3.0), out=(out,)) is out
    assert (out == 3).all()
