"""The fixture `place` runs a test on each backend, kind of array and precision, and proves where its calls ran."""

import functools

import numpy as np
import pyopencl as cl
import pytest
from places import Place

import ballast


@functools.cache
def device_queue():
    selected = next(device for device in ballast.devices() if device["selected"])
    devices = (device for platform in cl.get_platforms() for device in platform.get_devices())
    return cl.CommandQueue(cl.Context([next(device for device in devices if device.name.strip() == selected["name"])]))


@pytest.fixture
def queue():
    return device_queue()


def places():
    for where in ("system", "opencl", "pyopencl"):
        for precision in ("float64", "float32", "complex128", "complex64"):
            is_long = where != "system" and precision != "float64"
            yield pytest.param((where, precision), id=f"{where}-{precision}", marks=[pytest.mark.long] * is_long)


@pytest.fixture(params=places())
def place(request):
    where, precision = request.param
    backend = "system" if where == "system" else "opencl"
    place = Place(np.dtype(precision), backend, device_queue() if where == "pyopencl" else None)
    before = ballast.report()["calls"]
    with ballast.enable(backend, strict=True):
        yield place
    after = ballast.report()["calls"]
    assert {name for name in after if after[name] != before[name]} <= {backend}
