#!/usr/bin/env python3
"""Runs Java programs under a table of settings and compares their output with HotSpot's.

A program is GROUP/Name in tests/programs, a whole GROUP, corpus/NAME or corpus. Without any, all run.
Comment lines in a program's source adjust its runs; docs/testing.md lists them.
"""

import argparse
import difflib
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from commands.harness import DATA, ENVIRONMENT, ESCAPADE, ROOT, compiled, corpus_library, jdk_version

PROGRAMS = ROOT / "tests" / "programs"
CORPUS = DATA / "corpus"
DEFAULT_STRESS = 20011
RECORDED_ON = 17  # the JDK whose HotSpot printed the expected texts, unless a group is named for a later one
SKIPPED = 77
MEMORY_ULIMITS = ("-v", "-d")
UNKNOWN_TO_JAVA = re.compile(r"--(check|eager|lazy|oracle|escape|gc|gc-stress|region-size|roots|compile-after|exit-stress)(=.*)?")

# --check turns the quick paths of allocation and stores off, so some rows go without it.
SHORT_SAMPLE = [
    "--escape=inter --check --gc=semispace",
    "--escape=optimistic -Xmn256k --compile-after=20",
    "--escape=optimistic --check --region-size=4k --gc-stress={stress} --compile-after=100 --exit-stress=101",
]
SAMPLE = ["--escape=off", "--escape=intra --check -Xmn256k -Xint", "--escape=inter", *SHORT_SAMPLE]
CORPUS_SAMPLE = ["--escape=inter --check --gc=semispace", "--escape=optimistic -Xmn256k"]
VARIATIONS = ["", "--gc=semispace", "-Xmn256k", "--region-size=4k", "--roots=slots", "--gc-stress={stress}"]
TIERS = ["-Xint", "--compile-after=4 -Xmn256k", "--compile-after=4 --check --exit-stress=101 --gc-stress={stress}"]
WHOLE = [f"--escape=off --check {variation}" for variation in VARIATIONS if "region" not in variation] + [
    f"--escape={mode} --check {warm_up} {variation}"
    for mode in ("intra", "inter", "optimistic")
    for warm_up in ("", "--lazy")
    for variation in VARIATIONS
] + [f"--escape={mode} {variation}" for mode in ("inter", "optimistic") for variation in VARIATIONS[:4]] + [
    f"--escape={mode} {variation}" for mode in ("off", "intra", "inter", "optimistic") for variation in TIERS
]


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
    ulimits: list[str] = field(default_factory=list)
    resident_mib: int | None = None
    interruption: signal.Signals | None = None  # sent after the first line of output
    workload: Path | None = None  # a corpus program runs in its own folder and is given a scratch one


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    resident_mib: int
    timed_out: bool


def headers(source: Path, key: str) -> list[str]:
    return re.findall(rf"^// {key}: (.*)$", source.read_text(encoding="utf-8"), re.MULTILINE)


def header(source: Path, key: str, default: str) -> str:
    return [*headers(source, key), default][0]


def interruption(source: Path) -> signal.Signals | None:
    if not (line := header(source, "Signal", "")):
        return None
    if not (found := re.fullmatch(r"([A-Z0-9]+) after the first line", line)):
        sys.exit(f'{source}: write "// Signal: NAME after the first line"')
    return signal.Signals[f"SIG{found.group(1)}"]


def first_jdk(group: Path) -> int:
    found = re.fullmatch(r"java(\d+)", group.name)
    return int(found.group(1)) if found else RECORDED_ON


def test_program(expected: Path) -> Program:
    source = expected.with_suffix(".java")
    classes = compiled(sorted(expected.parent.glob("*.java")))
    sent = interruption(source)
    return Program(f"{expected.parent.name}/{source.stem}", str(classes), source.stem, expected, SAMPLE,
                   options=["-Xmx32m", *shlex.split(header(source, "Options", ""))],
                   status=int(header(source, "Status", str(128 + sent if sent else 0))),
                   stress=int(header(source, "Stress", str(DEFAULT_STRESS))),
                   ulimits=headers(source, "Ulimit"),
                   resident_mib=int(header(source, "Resident", "0")) or None,
                   interruption=sent)


def corpus_program(folder: Path) -> Program:
    jars = corpus_library(folder.name)
    classes = compiled([folder / "Main.java", CORPUS / "Rounds.java"], jars)
    return Program(f"corpus/{folder.name}", f"{classes}:{jars}".rstrip(":"), "Main", folder / "expected.txt",
                   CORPUS_SAMPLE, workload=folder)


def select(names: list[str]) -> Iterator[Program]:
    for name in names or ["*", "corpus"]:
        group, _, member = name.partition("/")
        if group == "corpus":
            texts = sorted(CORPUS.glob(f"{member or '*'}/expected.txt"))
            found = (corpus_program(path.parent) for path in texts)
        else:
            texts = sorted(PROGRAMS.glob(f"{group}/{member or '*'}.txt"))
            found = (test_program(path) for path in texts if first_jdk(path.parent) <= jdk_version())
        if not texts:
            sys.exit(f"no program matches {name}")
        yield from found


def for_hotspot(program: Program) -> Program:
    options = [option for option in program.options if not UNKNOWN_TO_JAVA.fullmatch(option)]
    return replace(program, options=options, resident_mib=None)


def for_sanitizers(program: Program) -> Program:
    ulimits = [ulimit for ulimit in program.ulimits if not ulimit.startswith(MEMORY_ULIMITS)]
    return replace(program, ulimits=ulimits, resident_mib=None)


def command_line(program: Program, launcher: list[str], scratch: str) -> list[str]:
    command = [*launcher, *program.options, "-cp", program.class_path, program.main]
    if program.workload:
        command += [scratch, "1"]
    if program.interruption:  # a shell starts its background jobs with some signals ignored
        command = ["env", f"--default-signal={program.interruption.name}", *command]
    if program.ulimits:
        script = " && ".join([*(f"ulimit {ulimit}" for ulimit in program.ulimits), 'exec "$@"'])
        command = ["bash", "-c", script, "bash", *command]
    return command


def run(command: list[str], folder: Path, sent: signal.Signals | None, time_limit: int) -> Outcome:
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr, \
         subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=stderr, encoding="utf-8", errors="replace") as process:
        assert process.stdin and process.stdout
        process.stdin.close()
        # Popen's own ways to signal and to wait would reap the process, and its use of memory would be lost.
        watchdog = threading.Timer(time_limit, os.kill, (process.pid, signal.SIGKILL))
        watchdog.daemon = True
        watchdog.start()
        stdout = process.stdout.readline()
        if sent:
            os.kill(process.pid, sent)
        stdout += process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        timed_out = watchdog.finished.is_set()
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        stderr.seek(0)
        shell_status = process.returncode if process.returncode >= 0 else 128 - process.returncode
        return Outcome(shell_status, stdout, stderr.read(), usage.ru_maxrss // 1024, timed_out)


def expected_output(program: Program, got: str, time_limit: int) -> str:
    """A later JDK words some things differently, and then its own HotSpot is the reference."""
    recorded = program.expected.read_text(encoding="utf-8")
    if got == recorded or jdk_version() == first_jdk(program.expected.parent):
        return recorded
    with tempfile.TemporaryDirectory(prefix="escapade-test-") as scratch:
        command = command_line(for_hotspot(program), ["java", "-XX:-OmitStackTraceInFastThrow"], scratch)
        reference = run(command, program.workload or Path(scratch), program.interruption, time_limit)
    return reference.stdout if reference.status == program.status else recorded


def problem(program: Program, launcher: list[str], time_limit: int) -> str | None:
    """What is wrong with one run, if anything."""
    with tempfile.TemporaryDirectory(prefix="escapade-test-") as scratch:
        command = command_line(program, launcher, scratch)
        outcome = run(command, program.workload or Path(scratch), program.interruption, time_limit)
    if outcome.timed_out:
        return f"{shlex.join(command)}\nstill running after {time_limit} s"
    expected = expected_output(program, outcome.stdout, time_limit)
    if outcome.status != program.status or outcome.stdout != expected:
        difference = difflib.unified_diff(expected.splitlines(), outcome.stdout.splitlines(), "expected", "got",
                                          lineterm="")
        return "\n".join([shlex.join(command), f"exit status {outcome.status}", *list(difference)[:30],
                          outcome.stderr[:3000]])
    if program.resident_mib and outcome.resident_mib > program.resident_mib:
        return f"{shlex.join(command)}\n{outcome.resident_mib} MiB resident, over the limit of {program.resident_mib}"
    return None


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
    parser.add_argument("--sanitized", action="store_true", help="ignore limits on memory, which the sanitizers exceed")
    parser.add_argument("--row", action="append", help="these options instead of the table, as in --row=--escape=off")
    parser.add_argument("--hotspot", action="store_true", help="check the expected output against java")
    parser.add_argument("--time-limit", type=int, default=300, metavar="SECONDS")
    arguments = parser.parse_args()
    runs = failures = 0
    for program in select(arguments.programs):
        if arguments.hotspot or arguments.sanitized:
            program = for_hotspot(program) if arguments.hotspot else for_sanitizers(program)
        for launcher in launchers(program, arguments):
            runs += 1
            if found := problem(program, launcher, arguments.time_limit):
                failures += 1
                print(f"FAILED {program.name}\n{found}", flush=True)
    print(f"{runs - failures} of {runs} runs passed")
    return 1 if failures else 0 if runs else SKIPPED


if __name__ == "__main__":
    sys.exit(main())
