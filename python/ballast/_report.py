"""The report has the fields of the JSON file that BALLAST_REPORT names."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, TypedDict, cast

from . import _native
from ._sessions import all_sessions


class _Variant(TypedDict, total=False):
    variant: str


class Parameters(_Variant):
    family: str
    precision: str
    shape: str
    device: str
    source: str
    values: str


Fallback = TypedDict(
    "Fallback", {"family": str, "precision": str, "shape": str, "device": str, "from": str, "to": str, "reason": str}
)


class RoutineUse(TypedDict):
    routine: str
    backend: str
    calls: int
    seconds: float
    bytes: int


class ReasonForCpu(TypedDict):
    reason: str
    calls: int


class IntegerWork(TypedDict):
    precision: str
    products: int
    elements: int
    recomputed: int


class Report(TypedDict):
    calls: dict[str, int]
    parameters: list[Parameters]
    fallbacks: list[Fallback]
    routines: list[RoutineUse]
    stayed_on_cpu: list[ReasonForCpu]
    integer_double: list[IntegerWork]


def _merged(entries: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Adds up the numbers of the entries that have the same words."""
    merged: dict[frozenset[tuple[str, str]], dict[str, Any]] = {}
    for entry in entries:
        words = {key: value for key, value in entry.items() if isinstance(value, str)}
        known = merged.setdefault(frozenset(words.items()), entry)
        if known is not entry:
            known.update({key: known[key] + value for key, value in entry.items() if key not in words})
    return list(merged.values())


def report() -> Report:
    """Returns where the calls of `ballast.linalg`, and those of NumPy and SciPy while enabled, have run so far."""
    # Sessions that write the same file already share their counts.
    handles = {session.report_file or session.handle: session.handle for session in all_sessions()}
    parts = [json.loads(_native.report(handle)) for handle in handles.values()]
    calls: Counter[str] = Counter()
    for part in parts:
        calls.update(part.pop("calls"))
    lists = {field: _merged(entry for part in parts for entry in part[field]) for field in parts[0]}
    return cast(Report, {"calls": dict(calls), **lists})
