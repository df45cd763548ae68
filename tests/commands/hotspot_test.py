"""compare --hotspot. scripts/hotspot-agreement has all the cases, on any JDK."""

import re

from harness import ENVIRONMENT, CommandTest, compiled, escapade, execute, jdk_home
from jit_cases import FOLDER, agrees, hotspot_run, own_lines

CALLS = 20_000
SOURCES = [FOLDER / f"{name}.java" for name in ("Awkward", "JitCases", "MoreCases", "Obstacles")]


class HotSpotTest(CommandTest):
    def compare(self, *words, **settings):
        """Without gnuplot, which takes much of the time. With -Xbatch, the load has no say in what C2 does."""
        finished = escapade("compare", "--hotspot-option=-Xbatch", "--out=out", "--escape=inter", "-Xmx64m", "-Descapade.seconds=0.5",
                            "--jdk", jdk_home(), "--source-path", FOLDER, "-cp", compiled(SOURCES), *words,
                            cwd=self.folder, env={**ENVIRONMENT, "PATH": "/none"}, **settings)
        self.assertRegex(finished.stderr, r"\Aescapade: the results are written, but plots are missing.*\n\Z")
        return finished.stdout, hotspot_run(self.read_json("out/results.json"))

    def test_bytes_and_obstacles(self):
        output, run = self.compare("Obstacles")
        lines = {line["method"]: line for line in own_lines(run)}
        for method, size, kind in [("divmod", 0, None), ("bigCallee", 24, "not inlined"), ("megamorphic", 24, "many receivers"),
                                   ("arrayIndex", 48, "variable index"), ("loopCarried", 108, "carried round a loop"),
                                   ("captured", 16, "not inlined"), ("grid", 240, "array of arrays"),
                                   ("letters", 38, "variable length"), ("escapes", 240, None)]:
            with self.subTest(method):
                line = lines[method]
                self.assertTrue(agrees(line["heap"]["bytes"] / CALLS, size), line)
                self.assertLessEqual(abs(line["heap"]["bytes"] - size * CALLS), 3 * line["error_bytes"])
                self.assertEqual(line.get("obstacle", {}).get("kind"), kind)
        self.assertAlmostEqual(sum(line["heap"]["bytes"] for line in run["lines"]), run["heap"]["bytes"], delta=len(run["lines"]))
        self.assertRegex(lines["bigCallee"]["obstacle"]["text"], r"passed to JitCases.big, .*hot method too big \(443 bytes\)")
        self.assertEqual(lines["letters"]["obstacle"]["advice"], "read the characters with charAt")

        ranked = re.findall(r"^\w+\.(\w+):\d+ ", output, re.M)
        self.assertEqual((ranked[:2], ranked[7:9]), (["grid", "loopCarried"], ["escapes", "divmod"]))
        self.assertRegex(output, r"JitCases.divmod:\d+ +468.8 KiB +100.0% +100.0% +0 B\n.*\n.*\n +C2 removes it")
        self.assertRegex(self.read("out/report.html"), r"(&lt; [\d.]+ \w*B|±[\d.]+%)</td><td class=\"prose\"><code class=\"quote\">JitCases.sink = new Object")
        self.assertEqual(self.read("out/report.html").count("C2 removes it"), 2)  # in the table and in the source
        self.assertIn("has many receivers (JitCases$A, JitCases$B and others)", self.read("out/report.html"))
        self.assertIn("stayed at", self.escapade("diff", "out", "out").stdout)

    def test_a_hash_is_an_identity_hash_only_where_the_call_is_direct(self):
        for method, kind in [("identity", "identity"), ("hashed", "many receivers")]:
            with self.subTest(method):
                _, run = self.compare("MoreCases", method, str(CALLS))
                self.assertEqual(own_lines(run)[0]["obstacle"]["kind"], kind)

    def test_small_change_does_not_lead_and_the_driver_does_not_count(self):
        output, run = self.compare("Awkward", "removed")
        self.assertEqual(re.findall(r"^\w+\.(\w+):\d+ ", output, re.M)[0], "divmod")
        self.assertNotIn("their lines come first", output)
        self.assertLess(sum(line["heap"]["bytes"] for line in run["lines"] if line["line"] == 0), 8)

    def test_the_driver_leaves_no_profiles_of_class_loading_or_generated_code(self):
        log = "-Xlog:class+load:file=%s:none"
        self.compare("--no-oracle", "--hotspot-option=" + log % (self.folder / "driven"), "JitCases", "objectsHash", str(CALLS))
        execute("java", log % "plain", "-cp", compiled(SOURCES), "JitCases", "objectsHash", "1", cwd=self.folder, check=True)
        driven, plain = (set(re.findall(r"^(\S+?)(?:/0x\w+)? ", self.read(name), re.M)) for name in ("driven", "plain"))
        self.assertRegex(self.read("driven"), r"(?m)^escapade.Sampled( source: (?!file:).*)?$")
        self.assertEqual([name for name in driven - plain if re.search(r"lang\.invoke|reflect\..*Accessor|Lambda", name)], [])

    def test_other_threads_count_and_set_up_does_not_and_input_repeats(self):
        output, run = self.compare("Awkward", "thread", input="100000")
        self.assertEqual(own_lines(run)[0]["method"], "work")
        self.assertAlmostEqual(own_lines(run)[0]["heap"]["bytes"], 3_200_000, delta=32_000)
        self.assertRegex(self.read("out/report.html"), r">-</td><td class=\"prose\"><code class=\"quote\">if \(calls == 1\)")

    def test_what_cannot_be_measured_says_why(self):
        for words, reason in [
            (["--hotspot-jdk=none", "Awkward", "once"], "cannot run none/bin/java"),
            (["Awkward", "once"], "cannot be repeated, since a second call allocates 0 B .* too short"),
            (["Awkward", "exit"], "cannot be repeated, since it does not return, .* too short"),
            (["--hotspot-option=-XX:Nonsense", "Awkward", "grow"], "failed: .*Unrecognized VM option 'Nonsense'"),
            (["--hotspot-option=-Descapade.limit=1", "Awkward", "grow"], r"had not settled after \d+ calls"),
        ]:
            with self.subTest(reason):
                output, run = self.compare("--no-oracle", *words)
                self.assertRegex(run["not_measured"], reason)
                self.assertEqual({"heap", "lines"} & set(run), set())
                self.assertIn(f"HotSpot is not measured: {run['not_measured']}", output)
                self.assertRegex(output, "own heap objects")
