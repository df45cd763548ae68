"""Experiments that need HotSpot's compiler, a C compiler or many programs."""

import re

from harness import DATA, ROOT, execute, jdk_home
from laboratory import LaboratoryTest, site_in


class LongExperimentTest(LaboratoryTest):
    def test_hotspot_counts_all_threads_or_says_why_it_is_not_measured(self) -> None:
        java = self.write("other/bin/java", f'#!/bin/sh\nexec "{jdk_home()}/bin/java" "$@"\n')
        java.chmod(0o755)
        self.write("other/release", 'JAVA_VERSION="99"\n')
        file = self.define(self.fair("worker"), self.fair("vendor"), self.fair("harness", measure="Fair.grow"),
                           modes=["inter"], hotspot_jdk="other", options=["-Descapade.seconds=1"])
        output = self.escapade("experiment", file, "--out=out").stdout
        worker = self.runs()[3]
        self.assertEqual(worker["jdk"], "99")
        self.assertGreater(worker["removed_percent"], 99.9)
        self.assertAlmostEqual(worker["escapade_bytes"], 100_000 * 24, delta=2000)
        self.assertRegex(output, r"\nworker .* 100\.0%.*\nvendor .* not measured")
        self.assertIn("vendor: HotSpot is not measured: without escape analysis a call allocates 1.0 MiB there, and "
                      "2.0 MiB here", output)
        self.assertIn("harness: HotSpot is not measured: only whole calls of main", output)

    def test_hotspot_must_settle_and_return(self) -> None:
        file = self.define(self.fair("grow"), self.fair("harness"), modes=["off"], hotspot=True,
                           options=["-Descapade.seconds=0", "-Descapade.limit=2"])
        output = self.escapade("experiment", file, "--out=out").stdout
        self.assertRegex(output, r"grow: HotSpot is not measured: it had not settled after \d+ calls")
        self.assertIn("harness: HotSpot is not measured: its main does not return", output)

    def test_a_policy_is_a_mode_and_is_measured_again_when_it_changes(self) -> None:
        file = self.define(self.program("mixed"), equal_memory=False,
                           modes=[{"name": "mine", "policy": "{program}.so"}, {"name": "own-frame", "policy": "frame:0"}])
        self.assert_refused("cannot read its policy", "experiment", file, "--out=out")
        source = (DATA / "policy/climb.c").read_text()
        for largest, placed in ((256, 100_000), (16, 0)):
            self.write("policy.c", source.replace("LARGEST_BYTES = 256", f"LARGEST_BYTES = {largest}"))
            built = execute("cc", "-shared", "-fPIC", f"-I{ROOT}/include", "policy.c", "-o", "mixed.so", cwd=self.folder)
            self.assertEqual(built.returncode, 0, built.stderr)
            self.escapade("experiment", file, "--out=out")
            self.assertEqual([(run["escape"], round(site_in(run, "Lab.local")["stack"]["objects"], -1))
                              for run in self.runs()], [("mine", placed), ("own-frame", 100_000)])

    def test_the_examples_stand_side_by_side(self) -> None:
        output = self.escapade("experiment", "examples", "--out=out").stdout
        rows = re.findall(r"^(\w+)(Escapes|Stays) +[\d.]+ MiB .* ([\d.]+)%$", output, re.M)
        self.assertEqual([(kind, round(float(share) / 100)) for _, kind, share in rows],
                         [("Escapes", 0), ("Stays", 1)] * 6)
        self.assertEqual({f"{pair}{kind}.java" for pair, kind, _ in rows},
                         {path.name for path in (DATA / "examples").glob("*.java")})
        self.assertLessEqual({pair + kind for pair, kind, _ in rows}, self.plot_texts("out/stack-share.svg"))
