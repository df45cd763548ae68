#!/usr/bin/env python3
"""Runs Java programs under a table of settings and compares their output with HotSpot's.

A program is GROUP/Name in tests/programs, a whole GROUP, corpus/NAME or corpus. Without any, all run.
In a program's source, "// Options: ..." adds options to every run, "// Status: N" gives its exit status,
and "// Stress: N" its --gc-stress rate (0 for none).
"""

import argparse
import difflib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from commands.harness import DATA, ENVIRONMENT, ESCAPADE, ROOT, compiled, execute

PROGRAMS = ROOT / "tests" / "programs"
CORPUS = DATA / "corpus"
DEFAULT_STRESS = 20011

# --check turns the quick paths of allocation and stores off, so some rows go without it.
SHORT_SAMPLE = [
    "--escape=inter --check --eager --gc=semispace",
    "--escape=optimistic --eager -Xmn256k",
    "--escape=optimistic --check --eager --region-size=4k --gc-stress={stress}",
]
SAMPLE = ["--escape=off", "--escape=intra --check --eager -Xmn256k", "--escape=inter", *SHORT_SAMPLE]
CORPUS_SAMPLE = ["--escape=inter --check --eager --gc=semispace", "--escape=optimistic -Xmn256k"]
VARIATIONS = ["", "--gc=semispace", "-Xmn256k", "--region-size=4k", "--roots=slots", "--gc-stress={stress}"]
WHOLE = [f"--escape=off --check {variation}" for variation in VARIATIONS if "region" not in variation] + [
    f"--escape={mode} --check {warm_up} {variation}"
    for mode in ("intra", "inter", "optimistic")
    for warm_up in ("", "--eager")
    for variation in VARIATIONS
] + [f"--escape={mode} {variation}" for mode in ("inter", "optimistic") for variation in VARIATIONS[:4]]


@dataclass
class Program:
    name: str
    class_path: str
    main: str
    expected: Path
    sample: list[str]
    options: list[str] = field(default_factory=list)
    status: int = 0
    stress: int = DEFAULT_STRESS
    workload: Path | None = None  # a corpus program runs in its own folder and is given a scratch one


def header(source: Path, key: str, default: str) -> str:
    found = re.search(rf"^// {key}: (.*)$", source.read_text(encoding="utf-8"), re.MULTILINE)
    return found.group(1) if found else default


def test_program(expected: Path) -> Program:
    source = expected.with_suffix(".java")
    classes = compiled(sorted(expected.parent.glob("*.java")))
    return Program(f"{expected.parent.name}/{source.stem}", str(classes), source.stem, expected, SAMPLE,
                   options=["-Xmx32m", *shlex.split(header(source, "Options", ""))],
                   status=int(header(source, "Status", "0")),
                   stress=int(header(source, "Stress", str(DEFAULT_STRESS))))


def corpus_program(folder: Path) -> Program:
    jars = (folder / "classpath").read_text().strip()
    classes = compiled([folder / "Main.java", CORPUS / "Rounds.java"], jars)
    return Program(f"corpus/{folder.name}", f"{classes}:{jars}".rstrip(":"), "Main", folder / "expected.txt",
                   CORPUS_SAMPLE, workload=folder)


def select(names: list[str]) -> Iterator[Program]:
    for name in names or ["*", "corpus"]:
        group, _, member = name.partition("/")
        if group == "corpus":
            found = [corpus_program(path.parent) for path in sorted(CORPUS.glob(f"{member or '*'}/expected.txt"))]
        else:
            found = [test_program(path) for path in sorted(PROGRAMS.glob(f"{group}/{member or '*'}.txt"))]
        if not found:
            sys.exit(f"no program matches {name}")
        yield from found


def problem(program: Program, launcher: list[str], time_limit: int) -> str | None:
    """What is wrong with one run, if anything."""
    with tempfile.TemporaryDirectory(prefix="escapade-test-") as scratch:
        command = [*launcher, *program.options, "-cp", program.class_path, program.main]
        if program.workload:
            command += [scratch, "1"]
        try:
            run = execute(*command, cwd=program.workload or scratch, env=ENVIRONMENT, timeout=time_limit)
        except subprocess.TimeoutExpired:
            return f"{shlex.join(command)}\nstill running after {time_limit} s"
    expected = program.expected.read_text(encoding="utf-8")
    if run.returncode == program.status and run.stdout == expected:
        return None
    difference = difflib.unified_diff(expected.splitlines(), run.stdout.splitlines(), "expected", "got", lineterm="")
    return "\n".join([shlex.join(command), f"exit status {run.returncode}", *list(difference)[:30], run.stderr[:3000]])


def launchers(program: Program, arguments: argparse.Namespace) -> list[list[str]]:
    if arguments.hotspot:
        return [["java"]]
    rows = arguments.row or (WHOLE if arguments.whole else SHORT_SAMPLE if arguments.short else program.sample)
    return [[str(ESCAPADE), "run", *shlex.split(row.format(stress=program.stress))] for row in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*")
    parser.add_argument("--whole", action="store_true", help=f"all {len(WHOLE)} settings, not the sample")
    parser.add_argument("--short", action="store_true", help=f"{len(SHORT_SAMPLE)} settings, for a slow build")
    parser.add_argument("--row", action="append", help="these options instead of the table, as in --row=--escape=off")
    parser.add_argument("--hotspot", action="store_true", help="check the expected output against java")
    parser.add_argument("--time-limit", type=int, default=300, metavar="SECONDS")
    arguments = parser.parse_args()
    runs = failures = 0
    for program in select(arguments.programs):
        for launcher in launchers(program, arguments):
            runs += 1
            if found := problem(program, launcher, arguments.time_limit):
                failures += 1
                print(f"FAILED {program.name}\n{found}", flush=True)
    print(f"{runs - failures} of {runs} runs passed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
