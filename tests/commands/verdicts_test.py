"""The analysis against the verdicts written beside the sites in verdicts/*.java.

A comment names a mode, or both, and then the verdicts of the line's sites in bytecode order:
    // intra: heap (returned); inter: caller
    // both: stack, heap (static field)
    // inter: stack; inter from 25: heap (unknown callee)
The last is for a verdict that follows the JDK's own code.
IMPRECISE marks a verdict that is safe but could be better. Every site needs a verdict under inter.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

from harness import CommandTest, compiled, jdk_version

SOURCES = sorted((Path(__file__).parent / "verdicts").glob("*.java"))


def expectations(mode):
    expected = {}
    for source in SOURCES:
        for number, line in enumerate(source.read_text().splitlines(), 1):
            for since, verdict in re.findall(rf"(?://|;) (?:both|{mode})(?: from (\d+))?: ([^;]*?)(?: IMPRECISE)?(?=;|$)", line):
                if jdk_version() >= int(since or 0):
                    expected[f"{source.name}:{number}"] = verdict
    return expected


class VerdictsTest(CommandTest):
    def verdicts(self, mode):
        lines = defaultdict(list)
        for site in json.loads(self.escapade("analyze", "--json", f"--escape={mode}", compiled(SOURCES)).stdout)["sites"]:
            verdict = site["placement"]
            if verdict == "heap":
                verdict += f" ({site['reason_kind']})"
                self.assertEqual([site["path"][0][key] for key in ("class", "method", "bci")],
                                 [site[key] for key in ("class", "method", "bci")])
                if site["reason_kind"].startswith("guessed"):
                    self.assertTrue(site["unproved"])
                else:
                    self.assertIn(site["path"][-1]["step"], site["reason"])
            lines[f"{Path(site['file']).name}:{site['line']}"].append(verdict)
        return {line: ", ".join(found) for line, found in lines.items()}

    def assert_agree(self, lines, expected, found):
        self.assertGreater(len(lines), 50)
        wrong = [f"{line}: expected {expected.get(line)}, got {found.get(line)}"
                 for line in sorted(lines) if expected.get(line) != found.get(line)]
        self.assertFalse(wrong, "\n" + "\n".join(wrong))

    def test_intra(self):
        expected = expectations("intra")
        self.assert_agree(expected.keys(), expected, self.verdicts("intra"))

    def test_inter(self):
        expected, found = expectations("inter"), self.verdicts("inter")
        self.assert_agree(expected.keys() | found.keys(), expected, found)
