"""The package's folder is also a prefix that Ballast is installed into."""

from pathlib import Path

from . import _native

# An editable install keeps the compiled files apart from the sources.
_PREFIX = Path(_native.__file__).parent

COMMAND = _PREFIX / "bin" / "ballast"
GATES = _PREFIX / "lib" / "ballast" / "preload" / "libballast_attach.so"
