"""The methods of lines/*Cases.java, each with the obstacles that are true of it, and what a run says of them."""

import re
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "lines"


def cases_in(source: Path) -> dict[str, list[str]]:
    found = re.findall(r"static int (\w+)\(int i\).*?(?:// obstacle: (.*))?$", source.read_text(), re.M)
    return {name: kinds.split(", ") if kinds else [] for name, kinds in found}


def hotspot_run(results: Any) -> Any:
    [run] = [run for run in results["runs"] if run["vm"] == "hotspot"]
    return run


def own_lines(run: Any) -> list[Any]:
    return [line for line in run["lines"] if line["line"] > 0]


def agrees(column: float, measured: float) -> bool:
    """For the bytes of one call of a method."""
    return abs(column - measured) <= max(4, 0.15 * measured)
