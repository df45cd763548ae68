"""Times whole processes. Runs that are compared are interleaved, so that a change of load affects them alike."""

import math
import resource
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from commands.harness import ENVIRONMENT

SCRATCH = "{scratch}"  # in a command, an empty folder


class Failure(Exception):
    """A run failed or printed the wrong thing, so its time means nothing."""


@dataclass(frozen=True)
class Sample:
    seconds: float  # user and system time of all threads
    output: str
    peak_mib: float = math.nan


@dataclass(frozen=True)
class Ratio:
    """One value for each repeat."""

    values: list[float]

    def __format__(self, digits: str) -> str:
        spread = f" ({min(self.values):.2f}–{max(self.values):.2f})" if len(self.values) > 1 else ""
        return f"{statistics.median(self.values):{digits or '.2f'}}{spread}"


@dataclass(frozen=True)
class Series:
    samples: list[Sample]

    @property
    def seconds(self) -> float:
        return statistics.median(sample.seconds for sample in self.samples)

    @property
    def peak_mib(self) -> float:
        return max(sample.peak_mib for sample in self.samples)

    def over(self, other: "Series") -> Ratio:
        return Ratio([mine.seconds / theirs.seconds for mine, theirs in zip(self.samples, other.samples)])


Timer = Callable[[Mapping[str, Sequence[str]], int, Path | None], dict[str, Series]]


def geometric_mean(ratios: Iterable[Ratio]) -> Ratio:
    return Ratio([statistics.geometric_mean(repeat) for repeat in zip(*(ratio.values for ratio in ratios))])


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def require_success(words: Sequence[str], status: int, errors: str) -> None:
    if status != 0:
        raise Failure(f"{shlex.join(words)}\nexit status {status}\n{errors[:2000]}")


def measure(command: Sequence[str], folder: Path | None = None) -> Sample:
    """GNU time reads the peak, because a direct child's would include the pages of this interpreter."""
    with tempfile.TemporaryDirectory(prefix="escapade-bench-") as scratch, tempfile.NamedTemporaryFile("r") as peak:
        words = [scratch if word == SCRATCH else word for word in command]
        before = children_seconds()
        run = subprocess.run(["time", "--format=%M", f"--output={peak.name}", *words], cwd=folder, env=ENVIRONMENT,
                             input="", capture_output=True, encoding="utf-8", errors="replace")
        seconds = children_seconds() - before
        require_success(words, run.returncode, run.stderr)
        return Sample(seconds, run.stdout, int(peak.read()) / 1024)


def interleave(commands: Mapping[str, Sequence[str]], repeats: int, folder: Path | None = None) -> dict[str, Series]:
    """Every other repeat runs backwards, so that no command always follows the same one."""
    found = {label: Series([]) for label in commands}
    for repeat in range(repeats):
        for label in list(commands)[:: -1 if repeat % 2 else 1]:
            found[label].samples.append(measure(commands[label], folder))
    return found


def require_output(expected: str, name: str, found: Mapping[str, Series]) -> None:
    for label, series in found.items():
        if any(sample.output != expected for sample in series.samples):
            raise Failure(f"{name} does not print the expected output under {label}")
