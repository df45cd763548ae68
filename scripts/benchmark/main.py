"""Measures Escapade beside HotSpot's interpreters and compilers, and prints Markdown tables.

A ratio is the median over the repeats, with the least and the greatest in brackets. Use a quiet machine.
"""

import argparse
import os
import platform
import sys

from benchmark.measure import Failure
from benchmark.sections import SECTIONS
from benchmark.workloads import Settings, program_names
from commands.harness import execute


def describe_machine(repeats: int) -> None:
    models = [line.split(":", 1)[1].strip() for line in execute("lscpu").stdout.splitlines() if "Model name" in line]
    java = execute("java", "--version").stdout.splitlines()[0]
    print(f"{' '.join(models)} ({platform.machine()}), {os.cpu_count()} processors, load {os.getloadavg()[0]:.1f}; "
          f"{java}; repeats: {repeats}.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"default: {' '.join(SECTIONS)}")
    parser.add_argument("--repeats", type=int, default=2, metavar="N", help="default: %(default)s")
    parser.add_argument("--only", default="", metavar="NAME,...", help="only these programs of the sections")
    arguments = parser.parse_args()
    settings = Settings(arguments.repeats, [name for name in arguments.only.split(",") if name])
    for given, known in ((arguments.sections, list(SECTIONS)), (settings.only, program_names())):
        if unknown := [name for name in given if name not in known]:
            parser.error(f"{unknown[0]} is not one of: {' '.join(known)}")
    if settings.repeats < 1:
        parser.error("--repeats must be at least 1")
    describe_machine(settings.repeats)
    status = 0
    for name in arguments.sections or SECTIONS:
        try:
            SECTIONS[name](settings)
        except Failure as failure:
            print(f"\nSection {name} FAILED: {failure}", file=sys.stderr, flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
