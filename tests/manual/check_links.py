"""Checks the manual's links and anchors, in a checkout or in an installed share/doc/ballast.

Usage: check_links.py FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# cmake/Install.cmake installs only these beside each other, so a link to anything else would die there.
INSTALLED = ("README.md", "LICENSE", "docs", "examples")
# The headers of past releases are kept as they were.
FROZEN = re.compile(r"tests/abi/v\d")
SOURCE_SUFFIXES = {".c", ".cl", ".cmake", ".cpp", ".h", ".hpp", ".py", ".pyi", ".sh", ".toml", ".txt"}


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    """Returns the anchors that GitHub makes from the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[str]:
    """Returns the targets of the page's links, without those to the web."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [target for target in targets if "://" not in target]


def fault_of(root: Path, page: Path, link: str) -> str | None:
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    if not target.exists():
        return "does not exist"
    if not any(target.is_relative_to(root / name) for name in INSTALLED):
        return "is not installed with the manual"
    if anchor and (target.suffix != ".md" or anchor not in anchors(target)):
        return "has no such heading"
    return None


def sources(root: Path) -> Iterator[Path]:
    """Yields the source files of the folders that CMake builds, which leaves out build trees and environments."""
    for folder in root.iterdir():
        if (folder / "CMakeLists.txt").exists():
            for file in folder.rglob("*"):
                if file.suffix in SOURCE_SUFFIXES and not FROZEN.match(file.relative_to(root).as_posix()):
                    yield file


def faults(root: Path) -> Iterator[str]:
    readme = root / "README.md"
    pages = sorted((root / "docs").glob("*.md"))
    for page in [readme, *pages]:
        for link in links(page):
            if fault := fault_of(root, page, link):
                yield f"{page.relative_to(root)}: {link} {fault}"
    for page in pages:
        if f"docs/{page.name}" not in links(readme):
            yield f"README.md does not list docs/{page.name}"
    for file in sources(root):
        for name in re.findall(r"\bdocs/[\w-]+\.md", file.read_text(encoding="utf-8", errors="replace")):
            if not (root / name).exists():
                yield f"{file.relative_to(root)}: {name} does not exist"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or 0)
