"""Sets the verdicts of `analyze --json` beside what `run --callers --stats` placed, by line and type."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class Allocation:
    """What the library made of one type for one line."""

    fates: set[str] = field(default_factory=set)
    objects: Counter[str] = field(default_factory=Counter)
    bytes: Counter[str] = field(default_factory=Counter)


def fate(verdict: Json) -> str:
    return "unproved" if verdict["unproved"] else str(verdict["placement"])


def library_allocations(verdicts: Json, stats: Json) -> dict[tuple[str, str, int, str], Allocation]:
    """Leaves out class loading, if the run counted it."""
    found: dict[tuple[str, str, int, str], Allocation] = defaultdict(Allocation)
    for line in stats["lines"]:
        for part in line["sites"]:
            site = stats["sites"][part["site"]]
            if site["library"] and line["line"] > 0:
                allocation = found[line["class"], line["method"], line["line"], site["type"]]
                for place in "heap", "stack":
                    loading = part.get("loading", {}).get(place, {})
                    allocation.objects[place] += part[place]["objects"] - loading.get("objects", 0)
                    allocation.bytes[place] += part[place]["bytes"] - loading.get("bytes", 0)
    for verdict in verdicts["sites"] + verdicts["calls"]:
        key = verdict["class"], verdict["method"], verdict["line"], verdict["type"]
        if key in found:
            found[key].fates.add(fate(verdict))
    return found
