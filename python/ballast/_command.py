"""The `ballast` script that pip installs hands over to the compiled command."""

import os
import signal
import sys
from typing import NoReturn

from ._files import COMMAND


def main() -> NoReturn:
    # Python ignores these signals, and a program under `ballast run` would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(COMMAND, ["ballast", *sys.argv[1:]])
