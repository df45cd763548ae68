"""compare --hotspot: the guide, with its own listings and command, and a main that runs for seconds."""

import re
import shlex

from harness import ROOT, CommandTest
from jit_cases import FOLDER, hotspot_run

GUIDE = (ROOT / "docs" / "fewer-bytes.md").read_text()


class HotSpotLongTest(CommandTest):
    def follow(self, source):
        self.write("Cloud.java", source)
        _, command, *words = shlex.split(re.search(r"^escapade .*", GUIDE, re.M)[0])
        self.escapade(command, "-Descapade.seconds=1", "--hotspot-option=-Xbatch", *words)
        return hotspot_run(self.read_json("escapade-out/results.json")), self.read("escapade-out/output-off.txt")

    def test_the_guides_change_lowers_hotspots_bytes(self):
        program, method = re.findall(r"^```java\n(.*?)^```$", GUIDE, re.M | re.S)
        before, printed_before = self.follow(program)
        after, printed_after = self.follow(re.sub(r"(?s)    static double spread.*?\n    }\n", method, program))
        self.assertEqual((before["lines"][0]["line"], before["lines"][0]["obstacle"]["kind"]), (9, "carried round a loop"))
        self.assertEqual(printed_after, printed_before)
        self.assertLess(20 * after["heap"]["bytes"], before["heap"]["bytes"])

    def test_one_long_call_is_measured(self):
        rounds = 800_000_000
        self.escapade("compare", "--escape=inter", f"--hotspot-option=-Drounds={rounds}", FOLDER / "Once.java")
        run = hotspot_run(self.read_json("escapade-out/results.json"))
        self.assertEqual(run["single_call"], "it does not return")
        self.assertAlmostEqual(run["lines"][0]["heap"]["bytes"] / rounds, 32, delta=0.5)
        self.assertEqual(run["lines"][0]["obstacle"]["kind"], "carried round a loop")
