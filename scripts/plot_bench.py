#!/usr/bin/env python3
"""Turn the output of `ballast bench --json` into Markdown tables and a plot of the ratios."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def row_name(row: Record) -> str:
    return f"{row['routine']} {row['size'].replace('x', '×')} {row['flags']}".strip()


def speed_cell(result: Record, unit: str) -> str:
    if result["outcome"] != "right":
        return str(result["outcome"])
    if result["seconds"] < 1e-6:
        return f"{result['seconds'] * 1e9:.1f} ns"
    if unit == "GFLOP/s" and result["speed"] >= 1000:
        return f"{result['speed'] / 1000:.1f} TFLOP/s"
    return f"{result['speed']:.{0 if result['speed'] >= 100 else 1}f} {unit}"


def table(header: list[str], rows: list[list[str]]) -> list[str]:
    return ["| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *rows]]


def rows_table(rows: list[Record]) -> list[str]:
    peers = [peer["name"] for peer in rows[0]["peers"]]
    header = ["Call", "Ballast", *(cell for peer in peers for cell in (peer, "Ratio"))]
    header += [" / ".join(["Error: Ballast", *peers]), "Parameters"]
    lines = []
    for row in rows:
        cells = [row_name(row), speed_cell(row["ballast"], row["unit"])]
        for peer in row["peers"]:
            cells += [speed_cell(peer, row["unit"]), f"{peer['ratio']:.2f}" if "ratio" in peer else ""]
        results = [row["ballast"], *row["peers"]]
        cells.append(" / ".join(f"{result['error']:.0e}" if "error" in result else "-" for result in results))
        cells.append(", ".join(sorted({used["source"] for used in row["parameters"]})))
        lines.append(cells)
    return table(header, lines)


def first_calls_table(calls: list[Record]) -> list[str]:
    times = [f"{call['seconds']:.3f} s" if "seconds" in call else call["outcome"] for call in calls]
    rows = [
        [call["cache"], time, f"at most {call['target_seconds']:g} s"] for call, time in zip(calls, times, strict=True)
    ]
    return table(["Cache", "Time", "Target"], rows)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    if seconds < 1:
        return f"{seconds * 1e3:.{1 if seconds < 0.1 else 0}f} ms"
    return f"{seconds:.2f} s"


def program_cells(row: Record) -> list[str]:
    name = f"{row['program']} {row['size']}"
    if row["outcome"] != "right":
        return [name, row["outcome"], "", "", ""]
    process, first, warm = (
        f"{duration(row['alone'][part])} → {duration(row['ballast'][part])} ({row['ratios'][part]:.2f})"
        for part in ("process", "first", "warm")
    )
    places = ", ".join(backend for backend, calls in row["calls"].items() if calls > 0)
    return [name, process if row["met"] else f"**{process}**", first, warm, places or "none counted"]


def programs_section(group: Record) -> list[str]:
    python = group["python"]
    versions = ", ".join(f"{module} {version}" for module, version in python["modules"].items() if version)
    setting = [
        f"Python {python['version']}, {versions}; {place(group) if group['device'] else 'no OpenCL device'}.",
        *sorted({kernels_note(openblas) for openblas in python["openblas"]}),
        "Each cell is the median alone → under `ballast run`, and their ratio.",
    ]
    header = ["Program", "Whole process", "First call", "Warm call", "Calls ran on"]
    rows = table(header, [program_cells(row) for row in group["programs"]])
    return [f"### {group['title']}", "", " ".join(setting), "", *rows, "", *map(verdict_note, group["targets"]), ""]


def kernels_note(openblas: Record) -> str:
    return f"{' '.join(openblas['config'].split()[:2])} chose its {openblas['kernels']} kernels."


def verdict_note(target: Record) -> str:
    verdict = {True: "met", False: "**missed**", None: "not measured"}[target["met"]]
    return f"Target ({target['text']}): {verdict}."


def place(group: Record) -> str:
    device = group.get("device")
    return f"{device['name']}, driver {device['driver']}" if device else f"The backend `{group['backend']}`"


def section(group: Record) -> list[str]:
    if "programs" in group:
        return programs_section(group)
    lines = [f"### {group['title']}", "", f"{place(group)}; data in {group['memory']} memory.", ""]
    if "first_calls" in group:
        return [*lines, *first_calls_table(group["first_calls"]), ""]
    notes = [
        f"Against {peer}: geometric mean {ratios['geometric_mean']:.2f}, least {ratios['least']:.2f}."
        for peer, ratios in group["ratios"].items()
        if ratios["rows"] > 1
    ]
    if target := group.get("target"):
        notes.append(verdict_note(target))
    if group["openblas"] and "OpenBLAS" in group["ratios"]:
        notes.append(kernels_note(group["openblas"]))
    return [*lines, *rows_table(group["rows"]), "", *([" ".join(notes), ""] if notes else [])]


def plot(groups: list[Record], peer: str, file: Path) -> None:
    """Draw one bar for each row that has a ratio to `peer`, in one colour for each group."""
    try:
        from matplotlib.figure import Figure  # only the plot needs it
    except ImportError:
        sys.exit(f"--plot needs matplotlib; run: {sys.executable} -m pip install matplotlib")

    series = []
    for group in groups:
        rows = group.get("rows", [])
        bars = [(row_name(row), p["ratio"]) for row in rows for p in row["peers"] if p["name"] == peer and "ratio" in p]
        if bars:
            series.append((group, bars))
    if not series:
        sys.exit(f"no row has a ratio to {peer}; choose another --peer")
    names = [name for _, bars in series for name, _ in bars]
    figure = Figure(figsize=(max(7, 0.17 * len(names) + 1), 5), layout="constrained")
    axes = figure.subplots()
    start = 0
    for group, bars in series:
        axes.bar(range(start, start + len(bars)), [ratio for _, ratio in bars], label=group["title"])
        start += len(bars)
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set_xticks(range(len(names)), names, rotation=90, fontsize=7)
    axes.set_ylabel(f"Ballast's speed over {peer}'s")
    axes.set_title("; ".join(sorted({place(group) for group, _ in series})))
    axes.margins(x=0.01, y=0.25)
    axes.legend(loc="upper left", ncols=4, fontsize=8, frameon=False)
    figure.savefig(file)


def read_groups(file: Path) -> list[Record]:
    try:
        result = json.loads(file.read_bytes())
        return [{**group, "openblas": result.get("openblas")} for group in result["groups"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"{file} is not a result of `ballast bench --json`: {error!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files written by `ballast bench --json`")
    parser.add_argument("--plot", type=Path, help="an .svg or .png file to draw; needs matplotlib")
    parser.add_argument("--peer", default="cuBLAS", help="whose ratios to plot (default: %(default)s)")
    arguments = parser.parse_args()
    groups = [group for file in arguments.results for group in read_groups(file)]
    print("\n".join(line for group in groups for line in section(group)), end="")
    if arguments.plot:
        plot(groups, arguments.peer, arguments.plot)


if __name__ == "__main__":
    main()
