#!/usr/bin/env python3
"""Disables the rules of the analysis, the barrier and the compiler one at a time, and shows which test notices.

It works on a copy of the sources in build/sabotage. Exits with 1 if the loss of a rule goes unnoticed.
"""

import argparse
import re
import shutil
import sys
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from commands.harness import ENVIRONMENT, ROOT, execute

WORK = ROOT / "build" / "sabotage"
SOURCE, BUILD = WORK / "source", WORK / "build"
SKIP = "1 ? (void)0 : (void)"

# Every one of these runs is part of scripts/test.
ROWS = ["--row=--escape=inter --check --region-size=4k",
        "--row=--escape=intra --check --gc=semispace --gc-stress=4999",
        "--row=--escape=optimistic --check --gc=generational --gc-stress=211",
        "--row=--escape=optimistic -Xmn256k"]
DETECTORS = {
    "generated programs": ["search.py", "--count=60", "--max-failures=1", f"--out={WORK / 'failures'}", *ROWS],
    "programs/cases": ["matrix.py", "cases", "--row=--escape=inter --check -Xmn256k"],
    "programs/memory": ["matrix.py", "memory/HolderEscapesLater", "memory/HolderRaisedByLaterClass"],
    "verdicts": ["-m", "unittest", "discover", "--failfast", "-s", "commands", "-p", "verdicts_test.py"],
}
COMPILER_DETECTORS = {
    "programs/compiler": ["matrix.py", "compiler", "--time-limit=30", "--row=--escape=inter --check", "--row=--escape=optimistic -Xmn256k"],
    "compiler": ["-m", "unittest", "discover", "--failfast", "-s", "commands", "-p", "compiler_test.py"],
    "instructions": ["-m", "unittest", "discover", "--failfast", "-s", "commands", "-p", "instructions_test.py", "-k", "compiled"],
}


@dataclass
class Rule:
    """`text` occurs once in the file. Without a replacement, it begins a call, which is then skipped."""

    name: str
    file: str
    text: str
    replacement: str

    @property
    def detectors(self) -> dict[str, list[str]]:
        return COMPILER_DETECTORS if self.file.startswith("vm/execution/compiler/") else DETECTORS

    def disabled_in(self, source: str) -> str:
        pattern = r"\s+".join(map(re.escape, self.text.split()))
        changed, count = re.subn(pattern, self.replacement.replace("\\", r"\\") or rf"{SKIP}\g<0>", source)
        if count != 1:
            sys.exit(f"{self.file} should hold this once, for the rule '{self.name}': {self.text}")
        return changed


def read_rules(path: Path) -> list[Rule]:
    rules, file = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            file = line.strip("[]")
        elif line and not line.startswith("#"):
            name, _, change = line.partition(": ")
            text, _, replacement = change.partition(" => ")
            rules.append(Rule(name, file, text, replacement))
    return rules


def run_cmake(*arguments: str | Path) -> None:
    run = execute("cmake", *arguments, timeout=None)
    if run.returncode != 0:
        sys.exit(run.stdout + run.stderr)


def copy_sources() -> None:
    shutil.rmtree(SOURCE, ignore_errors=True)
    shutil.copytree(ROOT, SOURCE, copy_function=shutil.copy, ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    run_cmake("-S", SOURCE, "-B", BUILD, "-G", "Ninja", "-DBUILD_TESTING=OFF")


def first_to_fail(detectors: dict[str, list[str]]) -> str | None:
    """Builds the copy as it stands, and names the first detector that objects to it."""
    run_cmake("--build", BUILD, "--target", "escapade")
    environment = {**ENVIRONMENT, "ESCAPADE": str(BUILD / "escapade")}
    for name, command in detectors.items():
        if execute(sys.executable, "-B", *command, cwd=SOURCE / "tests", env=environment, timeout=None).returncode != 0:
            return name
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("globs", nargs="*", default=["*"], metavar="GLOB", help="only the rules with such a name or file")
    globs = parser.parse_args().globs
    rules = [rule for rule in read_rules(Path(__file__).with_suffix(".txt"))
             if any(fnmatch(rule.name, glob) or fnmatch(rule.file, glob) for glob in globs)]
    if not rules:
        parser.error("no rule matches")
    copy_sources()
    originals = {rule.file: (SOURCE / rule.file).read_text(encoding="utf-8") for rule in rules}
    disabled = [rule.disabled_in(originals[rule.file]) for rule in rules]
    if failing := first_to_fail({name: words for rule in rules for name, words in rule.detectors.items()}):
        sys.exit(f"with every rule in force, this fails: {failing}")
    caught = 0
    for rule, source in zip(rules, disabled):
        (SOURCE / rule.file).write_text(source, encoding="utf-8")
        detector = first_to_fail(rule.detectors)
        (SOURCE / rule.file).write_text(originals[rule.file], encoding="utf-8")
        caught += detector is not None
        print(f"{detector or 'UNNOTICED':20}{rule.file}: {rule.name}", flush=True)
    print(f"{caught} of {len(rules)} caught")
    return 0 if caught == len(rules) else 1


if __name__ == "__main__":
    sys.exit(main())
