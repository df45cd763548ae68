"""Each example does what its name says."""

from harness import DATA, CommandTest, compiled

SOURCES = sorted((DATA / "examples").glob("*.java"))


class ExamplesTest(CommandTest):
    def measure(self, name):
        mode = "optimistic" if name.startswith("Throw") else "inter"
        output = self.escapade("run", f"--escape={mode}", "--stats=s.json", "-cp", compiled(SOURCES), name).stdout
        stats = self.read_json("s.json")
        return output, stats["stack"]["bytes"] / (stats["stack"]["bytes"] + stats["heap"]["bytes"])

    def test_pairs(self):
        for pair in ("StaticField", "Return", "Argument", "Field", "ArrayElement", "Throw"):
            with self.subTest(pair):
                escaping_output, escaping = self.measure(f"{pair}Escapes")
                staying_output, staying = self.measure(f"{pair}Stays")
                self.assertEqual(escaping_output, staying_output)
                self.assertLess(escaping, 0.01)
                self.assertGreater(staying, 0.95)
