"""Prints as JSON which of the named modules this Python has, and the kernels of each OpenBLAS that they load."""

import ctypes
import importlib
import json
import platform
import sys
from pathlib import Path


def version_of(module: str) -> str | None:
    try:
        return str(importlib.import_module(module).__version__)
    except ModuleNotFoundError:
        return None


def ask_openblas(file: Path, question: str) -> str:
    """Wheels put a prefix before OpenBLAS's names, and a suffix after them if its integers have 64 bits."""
    library = ctypes.CDLL(str(file))
    names = [f"{prefix}openblas_get_{question}{suffix}" for prefix in ("scipy_", "") for suffix in ("64_", "")]
    function = next(getattr(library, name) for name in names if hasattr(library, name))
    function.restype = ctypes.c_char_p
    return str(function().decode())


def loaded_openblas() -> list[dict[str, str]]:
    maps = Path("/proc/self/maps").read_text(errors="surrogateescape")
    files = {Path(line.split(maxsplit=5)[-1]) for line in maps.splitlines()}
    return [
        {"library": file.name, "config": ask_openblas(file, "config"), "kernels": ask_openblas(file, "corename")}
        for file in sorted(files)
        if file.name.startswith(("libopenblas", "libscipy_openblas"))
    ]


if __name__ == "__main__":
    modules = {module: version_of(module) for module in sys.argv[1:]}
    python = {"executable": sys.executable, "version": platform.python_version()}
    print(json.dumps({**python, "modules": modules, "openblas": loaded_openblas()}))
