"""`python -m ballast` is the `ballast` command."""

from ._command import main

main()
