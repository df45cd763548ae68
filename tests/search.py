#!/usr/bin/env python3
"""Runs generated Java programs on HotSpot and in every mode and collector, and looks for a difference or a violation.

Each failure leaves a folder, named after its seed, with the source and the command that failed.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from commands.harness import ESCAPADE, compiled, execute
from generator.program import generate, source_of
from generator.reduce import LeftOut, reduce

DRIVER = Path(__file__).parent / "generator" / "Batch.java"
HOTSPOT = ["java", "-Xint", "-XX:+UseSerialGC"]
STRESS = {"generational": "--gc-stress=211", "semispace": "--gc-stress=4999"}
ROWS = [f"--escape={mode} --check --gc={collector} {stress}"
        for mode in ("off", "intra", "inter", "optimistic") for collector, stress in STRESS.items()]
# Full regions and learning take paths of their own, and so does a run that nothing checks.
ROWS += ["--escape=inter --check --region-size=4k", "--escape=optimistic --check --region-size=4k",
         "--escape=optimistic -Xmn256k"]
# The programs are too short to be compiled unless that is forced.
ROWS += ["--escape=off --compile-after=4 -Xmn256k", "--escape=inter --compile-after=16 -Xmn256k",
         "--escape=optimistic --compile-after=8 --check --exit-stress=53 --gc-stress=211"]
PROGRAMS_A_RUN, PROGRAMS_A_COMPILATION = 200, 1000
START_SECONDS, SECONDS_A_PROGRAM = 60, 2


@dataclass
class Batch:
    """Compiled programs, each with the one line that it prints on HotSpot."""

    classes: Path
    expected: dict[str, str]


@dataclass
class Outcome:
    passed: int  # how many programs printed their line before the first that did not
    problem: str | None
    objects: Counter[str]


def prepare(sources: dict[str, str]) -> Batch:
    with tempfile.TemporaryDirectory(prefix="escapade-search-") as scratch:
        paths = [Path(scratch, f"{name}.java") for name in sources]
        for path in paths:
            path.write_text(sources[path.stem], encoding="utf-8")
        classes = compiled([DRIVER, *paths])
    reference = classes / "hotspot.txt"
    if not reference.exists():
        run = execute(*HOTSPOT, "-cp", classes, "Batch", *sources)
        if run.returncode != 0:
            raise RuntimeError(f"a program fails on HotSpot:\n{run.stderr}")
        reference.write_text(run.stdout, encoding="utf-8")
    return Batch(classes, dict(zip(sources, reference.read_text(encoding="utf-8").splitlines(), strict=True)))


def own_objects(stats: Path) -> Counter[str]:
    """The library's sites are left out: loading the programs would count as placement."""
    sites = [site for site in json.loads(stats.read_text(encoding="utf-8"))["sites"] if not site["library"]]
    return Counter({place: sum(site[place]["objects"] for site in sites) for place in ("heap", "stack", "evicted")})


def command_for(batch: Batch, names: list[str], row: str) -> list[str]:
    return [str(ESCAPADE), "run", "-Xmx256m", *shlex.split(row), "-cp", str(batch.classes), "Batch", *names]


def run_together(batch: Batch, names: list[str], row: str) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="escapade-search-") as scratch:
        stats = Path(scratch, "stats.json")
        try:
            run = execute(*command_for(batch, names, f"{row} --stats={shlex.quote(str(stats))}"),
                          timeout=START_SECONDS + SECONDS_A_PROGRAM * len(names))
            output, ending = run.stdout, run.returncode and f"exit status {run.returncode}\n{run.stderr[:3000]}"
        except subprocess.TimeoutExpired as late:
            output, ending = (late.stdout or b"").decode(), f"still running after {late.timeout:.0f} s"
        objects = Counter[str]() if ending else own_objects(stats)
    lines = output.splitlines()
    for index, (name, line) in enumerate(zip(names, lines)):
        if line != batch.expected[name]:
            return Outcome(index, f"printed {line}, where HotSpot prints {batch.expected[name]}", Counter())
    if ending or len(lines) != len(names):
        return Outcome(min(len(lines), len(names) - 1), ending or f"printed {len(lines)} lines", Counter())
    return Outcome(len(names), None, objects)


def record_failure(folder: Path, batch: Batch, names: list[str], row: str, problem: str | None) -> None:
    """The last of `names` failed. Those before it are named in the command only if it passes alone."""
    if run_together(batch, names[-1:], row).problem:
        names = names[-1:]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "failure.txt").open("a", encoding="utf-8") as report:
        report.write(f"{shlex.join(command_for(batch, names, row))}\n{problem}\n")
    print(f"FAILED {names[-1]}{' (only after others)' if names[1:] else ''} under {row}; see {folder}\n{problem}", flush=True)


def search(seeds: range, arguments: argparse.Namespace, totals: dict[str, Counter[str]]) -> None:
    sources = {f"Seed{seed}": source_of(generate(seed), f"Seed{seed}") for seed in seeds}
    batch = prepare(sources)
    for row in arguments.row or ROWS:
        left = list(sources)
        while left and sum(total["failed"] for total in totals.values()) < arguments.max_failures:
            outcome = run_together(batch, left[:PROGRAMS_A_RUN], row)
            totals[row].update(outcome.objects, passed=outcome.passed)
            if outcome.problem:
                name = left[outcome.passed]
                record_failure(arguments.out / name, batch, left[:outcome.passed + 1], row, outcome.problem)
                (arguments.out / name / f"{name}.java").write_text(sources[name], encoding="utf-8")
                totals[row]["failed"] += 1
            left = left[outcome.passed + bool(outcome.problem):]


def reduced_source(seed: int, row: str) -> str:
    program = generate(seed)

    def failing(candidates: list[LeftOut]) -> Iterator[LeftOut]:
        batch = prepare({f"Try{index}": source_of(program, f"Try{index}", left_out)
                         for index, left_out in enumerate(candidates)})
        for name, left_out in zip(batch.expected, candidates):
            if run_together(batch, [name], row).problem:
                yield left_out

    if not list(failing([frozenset()])):
        sys.exit(f"seed {seed} passes under {row}")
    return source_of(program, f"Seed{seed}", reduce(program, failing))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--row", action="append", help="these options instead of the table, as in --row=--escape=inter")
    parser.add_argument("--max-failures", type=int, default=10, metavar="COUNT", help="stop after this many")
    parser.add_argument("--out", type=Path, default=ESCAPADE.parent / "failures", metavar="DIR")
    parser.add_argument("--show", action="store_true", help="print the seed's program")
    parser.add_argument("--reduce", action="store_true", help="print the seed's program, cut to what fails under --row")
    arguments = parser.parse_args()
    if arguments.seed < 0 or min(arguments.count, arguments.max_failures) < 1:
        parser.error("seeds start at 0 and counts at 1")
    if arguments.reduce and len(arguments.row or []) != 1:
        parser.error("--reduce needs one --row")
    if arguments.show or arguments.reduce:
        print(reduced_source(arguments.seed, arguments.row[0]) if arguments.reduce
              else source_of(generate(arguments.seed), f"Seed{arguments.seed}"), end="")
        return 0

    totals: dict[str, Counter[str]] = defaultdict(Counter)
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    for start in range(0, len(seeds), PROGRAMS_A_COMPILATION):
        if sum(total["failed"] for total in totals.values()) < arguments.max_failures:
            batch = seeds[start:start + PROGRAMS_A_COMPILATION]
            search(batch, arguments, totals)
            print(f"ran seeds {seeds[0]} to {batch[-1]}", file=sys.stderr, flush=True)
    columns = ("passed", "failed", "heap", "stack", "evicted")
    print(*(f"{column:>11}" for column in columns), " options")
    for row, total in totals.items():
        print(*(f"{total[column]:11}" for column in columns), f" {row}")
    return 1 if any(total["failed"] for total in totals.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
