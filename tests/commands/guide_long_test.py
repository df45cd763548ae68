"""Follows docs/fewer-bytes.md, with its own listings and its command."""

import re
import shlex

from harness import ROOT, CommandTest
from jit_cases import hotspot_run

GUIDE = (ROOT / "docs" / "fewer-bytes.md").read_text()


class GuideTest(CommandTest):
    def follow(self, source):
        self.write("Cloud.java", source)
        _, command, *words = shlex.split(re.search(r"^escapade .*", GUIDE, re.M)[0])
        self.escapade(command, "-Descapade.seconds=2", "--hotspot-option=-Xbatch", *words)
        return hotspot_run(self.read_json("escapade-out/results.json")), self.read("escapade-out/output-off.txt")

    def test_the_change_lowers_hotspots_bytes(self):
        program, method = re.findall(r"^```java\n(.*?)^```$", GUIDE, re.M | re.S)
        before, printed_before = self.follow(program)
        after, printed_after = self.follow(re.sub(r"(?s)    static double spread.*?\n    }\n", method, program))
        self.assertEqual((before["lines"][0]["line"], before["lines"][0]["obstacle"]["kind"]), (9, "carried round a loop"))
        self.assertEqual(printed_after, printed_before)
        self.assertLess(20 * after["heap"]["bytes"], before["heap"]["bytes"])
