"""Ballast is a self-checking BLAS and LAPACK for any OpenCL device.

`enable` moves NumPy and SciPy onto it, and `ballast.linalg` calls it directly. `report` says where the calls ran.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import _native
from ._devices import Device, devices
from ._native import BallastError
from ._report import Report, report
from ._switch import disable, enable, is_enabled

__all__ = ["BallastError", "Device", "Report", "devices", "disable", "enable", "is_enabled", "linalg", "report"]
__version__: str = _native.VERSION

if TYPE_CHECKING:
    from . import linalg
else:
    # The command imports this package too, and should not wait for NumPy.
    def __getattr__(name: str) -> ModuleType:
        if name != "linalg":
            raise AttributeError(f"module 'ballast' has no attribute {name!r}")
        return importlib.import_module("ballast.linalg")
