"""The OpenCL devices of the machine."""

from typing import Literal, TypedDict

from . import _native
from ._switch import current_session


class Device(TypedDict):
    index: int
    name: str
    vendor: str
    platform: str
    driver: str
    kind: Literal["gpu", "cpu", "other"]
    compute_units: int
    memory_bytes: int
    has_float64: bool
    selected: bool


def devices() -> list[Device]:
    """Starts the OpenCL drivers and lists their devices. The list is empty on a machine without OpenCL."""
    listed = _native.opencl_devices(current_session().options.for_libballast())
    return [
        Device(
            index=index,
            name=name,
            vendor=vendor,
            platform=platform,
            driver=driver,
            kind=kind,
            compute_units=units,
            memory_bytes=memory,
            has_float64=has_float64,
            selected=selected,
        )
        for index, (name, vendor, platform, driver, kind, units, memory, has_float64, selected) in enumerate(listed)
    ]
