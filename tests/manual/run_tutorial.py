"""Builds and runs the tutorial's C and C++ programs by its own commands, and compares what they print.

Usage: run_tutorial.py SOURCE_FOLDER BUILD_FOLDER
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = re.compile(r"Save this as `(\w+\.c(?:pp)?)`.*?```c(?:pp)?\n(.*?)```\s*```console\n(.*?)```", re.DOTALL)


def printed_by(folder: Path, commands: list[str]) -> list[str]:
    script = "\n".join(commands)
    run = subprocess.run(["sh", "-ec", script], cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    return run.stdout.splitlines()


def check(source: Path, build: Path, folder: Path) -> None:
    (folder / "plugin_api").symlink_to(source / "plugin_api")
    (folder / "build").mkdir()
    (folder / "build/lib").symlink_to(build / "lib")
    tutorial = (source / "docs/tutorial.md").read_text(encoding="utf-8")
    programs = PROGRAM.findall(tutorial)
    assert len(programs) == tutorial.count("int main(") > 0, "each program needs a file name and a console block"
    for name, code, console in programs:
        (folder / name).write_text(code, encoding="utf-8")
        lines = console.splitlines()
        printed = printed_by(folder, [line.removeprefix("$ ") for line in lines if line.startswith("$ ")])
        assert printed == [line for line in lines if not line.startswith("$ ")], f"{name} prints {printed}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
