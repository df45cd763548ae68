"""Compares `escapade disasm` with `javap -v -p`, line by line."""

import re
import struct
from collections.abc import Sequence

from commands.harness import Word, escapade, execute, jdk_home, jdk_version

HEADING = re.compile(r"Classfile |  (Last modified|SHA-256 checksum|size \d)")
COMPLAINT = re.compile(r"^Error: Access Flags: .*\n", re.M)  # of JDK 25, about flags in its own generated classes
VERDICT = re.compile(r" +(// )?=> (stack|caller|heap): .*")
REAL = re.compile(r"\d+\.\d+(?:E-?\d+)?([fd])$")


def by_value(match: re.Match[str]) -> str:
    return struct.pack(match[1], float(match[0][:-1])).hex()


def normalized(line: str) -> str:
    """JDK 17 prints some reals with a needless digit, and leaves slashes in a generic method's throws clause."""
    if jdk_version() >= 25:  # whose javap gives subroutines no operands, and knows less of a module's constants
        line = re.sub(r"(: (jsr|ret)(_w)?) +\d+$", r"\1", line).replace('"module-info"', "module-info")
        line = re.sub(r"= (Module |Package) ", "= Unknown ", line)
    declaration, keyword, thrown = REAL.sub(by_value, line).partition(") throws ")
    return declaration + keyword + thrown.replace("/", ".")


def listings(output: str) -> list[list[str]]:
    classes = re.split(r"^(?=Classfile )", output, flags=re.M)[1:]
    return [[line for line in text.split("\n") if not HEADING.match(line)] for text in classes]


def differences(inputs: Sequence[Word], mode: str) -> tuple[int, list[str]]:
    """The number of lines compared, and the first difference of each class. Inputs are class names or class files."""
    ours = listings(VERDICT.sub("", escapade("disasm", f"--escape={mode}", *inputs, check=True).stdout))
    javap = execute("javap", "-J-XX:TieredStopAtLevel=1", "-v", "-p", *inputs, check=True)
    theirs = listings(COMPLAINT.sub("", javap.stdout))
    found = []
    for name, our_lines, their_lines in zip(inputs, ours, theirs, strict=True):
        pairs = zip([*our_lines, "(end)"], [*their_lines, "(end)"])
        wrong = next((pair for pair in pairs if pair[0] != pair[1] and len(set(map(normalized, pair))) > 1), None)
        if wrong is not None:
            found.append(f"{name}\n  disasm: {wrong[0]}\n  javap:  {wrong[1]}")
    return sum(map(len, theirs)), found


def module_classes(module: str) -> list[str]:
    """Their dotted names, as the JDK's own `jimage` lists them."""
    home = jdk_home()
    listed = execute(f"{home}/bin/jimage", "list", f"--include=regex:/{module}/.*", f"{home}/lib/modules", check=True)
    names = re.findall(r"(\S+)\.class$", listed.stdout, re.M)
    return [name.replace("/", ".") for name in names if name != "module-info"]
