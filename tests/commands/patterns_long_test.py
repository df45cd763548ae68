"""Each allocation pattern is on the stack from its mode upward: 95% of the bytes, in less than 64 KiB of region."""

from harness import DATA, CommandTest, compiled

NEW_IN_MODE = {
    "intra": ["local", "loop", "nested", "merge", "fixedArray", "variableArray"],
    "inter": ["recursion", "factory", "iterator", "varargs", "lambda", "megamorphic", "builder"],
    "optimistic": ["optional", "rareEscape", "accumulator", "scratchMap"],
}
# Fewer than the usual million make the share harder to reach, since warm-up weighs more.
ITERATIONS = {"variableArray": 100_000, "iterator": 300_000, "scratchMap": 50_000}


class PatternsTest(CommandTest):
    def stats(self, mode, pattern):
        self.escapade("run", f"--escape={mode}", "--stats=stats.json", "-cp",
                      compiled([DATA / "patterns" / "Patterns.java"]), "Patterns", pattern,
                      str(ITERATIONS.get(pattern, 1_000_000)))
        return self.read_json("stats.json")

    def test_a_mode_places_its_patterns_and_those_of_the_weaker_modes(self):
        patterns = []
        for mode, added in NEW_IN_MODE.items():
            patterns += added
            for pattern in patterns:
                with self.subTest(mode=mode, pattern=pattern):
                    stats = self.stats(mode, pattern)
                    stack, heap = stats["stack"], stats["heap"]
                    self.assertGreaterEqual(stack["bytes"] / (stack["bytes"] + heap["bytes"]), 0.95)
                    self.assertLess(stack["peak_bytes"], 64 << 10)

    def test_escaping_stays_on_the_heap(self):
        for mode in NEW_IN_MODE:
            with self.subTest(mode=mode):
                (site,) = [site for site in self.stats(mode, "escaping")["sites"] if site["method"] == "escaping"]
                self.assertEqual((site["heap"]["objects"], site["stack"]["objects"]), (1_000_000, 0))
