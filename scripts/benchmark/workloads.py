"""The programs that the benchmark runs, and their sizes."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.measure import SCRATCH, Series, Timer, interleave, require_output
from benchmark.methods import SHAPES
from commands.harness import DATA, compiled
from matrix import CORPUS, corpus_program

PROVABLE_PATTERNS = ["local", "loop", "nested", "merge", "fixedArray", "variableArray", "recursion", "factory",
                     "iterator", "varargs", "lambda", "megamorphic", "builder"]
OPTIMISTIC_PATTERNS = ["optional", "rareEscape", "accumulator", "scratchMap"]
# Those that C2 of JDK 17 removes entirely, with the weakest mode that places each.
REMOVED_PATTERNS = {"local": "intra", "loop": "intra", "nested": "intra", "factory": "inter", "iterator": "inter",
                    "varargs": "inter", "lambda": "inter", "optional": "optimistic"}
ITERATIONS = {"iterator": 300_000, "lambda": 500_000, "builder": 500_000, "scratchMap": 100_000}
ADVERSARIES = ["flip", "oscillate", "creep", "deep", "aliased", "unwind", "chain"]
LARGE_PROGRAMS = ["javac", "jruby"]
CHURN_COUNTS = {"loaders": 100_000, "lambdas": 30_000, "hidden": 100_000, "handles": 30_000, "proxies": 10_000}
SIZES = {"allocation": 3_000_000, "classes": 2000, "threads": 1000, "depth": 15_000}
START_UPS_A_REPEAT = 10


@dataclass(frozen=True)
class Settings:
    repeats: int
    only: list[str]

    def chosen(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self.only or name in self.only]


@dataclass(frozen=True)
class Workload:
    name: str
    words: list[str]
    folder: Path | None = None
    expected: str | None = None  # if None, what the first launcher prints

    def run(self, launchers: Mapping[str, Sequence[str]], repeats: int, timer: Timer = interleave) -> dict[str, Series]:
        found = timer({label: [*words, *self.words] for label, words in launchers.items()}, repeats, self.folder)
        require_output(self.expected or next(iter(found.values())).samples[0].output, self.name, found)
        return found

    def stats(self, launcher: Sequence[str]) -> Any:
        """The counters of one run in Escapade."""
        with tempfile.TemporaryDirectory(prefix="escapade-bench-") as folder:
            path = Path(folder, "stats.json")
            self.run({" ".join(launcher): [*launcher, f"--stats={path}"]}, 1)
            return json.loads(path.read_text(encoding="utf-8"))


def driver(folder: str, main: str, *arguments: object) -> list[str]:
    return ["-cp", str(compiled([DATA / folder / f"{main}.java"])), main, *map(str, arguments)]


def corpus_names() -> list[str]:
    return sorted(path.parent.name for path in CORPUS.glob("*/expected.txt"))


def corpus_workloads(settings: Settings, repeat_count: int = 2) -> Iterator[Workload]:
    for name in settings.chosen(corpus_names()):
        program = corpus_program(CORPUS / name)
        yield Workload(name, ["-cp", program.class_path, program.main, SCRATCH, str(repeat_count)],
                       program.workload, program.expected.read_text(encoding="utf-8"))


def large_workloads(settings: Settings) -> Iterator[Workload]:
    """Much code that runs briefly, which is the analysis's worst case. JRuby is left out unless it is installed."""
    jruby = Path("/usr/share/jruby")
    words = {"javac": ["-m", "jdk.compiler/com.sun.tools.javac.Main", "-d", SCRATCH, str(CORPUS / "streams" / "Main.java")],
             "jruby": [f"-Djruby.home={jruby}", "-Djruby.native.enabled=false", "-cp", str(jruby / "lib" / "jruby.jar"),
                       "org.jruby.Main", "--disable-gems", "-e", "puts (1..1000).map(&:to_s).join.size"]}
    for name in settings.chosen(LARGE_PROGRAMS):
        if name != "jruby" or jruby.exists():
            yield Workload(name, words[name])


def pattern_workloads(settings: Settings) -> Iterator[Workload]:
    for name in settings.chosen(["escaping", *PROVABLE_PATTERNS, *OPTIMISTIC_PATTERNS]):
        yield Workload(name, driver("patterns", "Patterns", name, ITERATIONS.get(name, 2_000_000)))


def scaling_words(name: str, size: int) -> list[str]:
    return [*(["-Xss64m"] if name == "depth" else []), *driver("benchmarks", "Scaling", name, size)]


def program_names() -> list[str]:
    return [*corpus_names(), "escaping", *PROVABLE_PATTERNS, *OPTIMISTIC_PATTERNS, *ADVERSARIES, *SIZES,
            *LARGE_PROGRAMS, *CHURN_COUNTS, *SHAPES]
