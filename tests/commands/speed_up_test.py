"""Experiments on steady-state time, and the compiler's options in every command. Times that matter are planted."""

import csv
import json
import platform
import unittest

from harness import execute
from laboratory import COPY_BYTES, COUNT, POINT_BYTES, LaboratoryTest

needs_compiler = unittest.skipUnless(platform.machine() == "x86_64", "only the interpreter runs here")
MS = 1_000_000
NO_SCALARS = {"name": "regions", "options": ["--no-scalars"]}


def scalar_points(run):
    """In whole calls of Lab.mixed. Its first objects are allocated before anything is compiled."""
    return round(run["stack"]["scalar_bytes"] / (COUNT * POINT_BYTES))


class SpeedUpTest(LaboratoryTest):
    def plant(self, times):
        """Rewrites the stored runs. `times` gives the new members from a run's mode, heap and repeat."""
        for path in (self.folder / "out/runs").iterdir():
            _, mode, _, heap, *_, repeat, _ = path.name.split(",")
            run = json.loads(path.read_text())
            cpu_ms, pause_ms, compile_ms = times(mode, heap, int(repeat))
            run |= {"run_cpu_ns": cpu_ms * MS, "run_ns": 2 * cpu_ms * MS, "compile_ns": compile_ms * MS, "analysis_ns": 0}
            run["collector"]["pause_ns"] = pause_ms * MS
            path.write_text(json.dumps(run))

    @needs_compiler
    def test_gains_and_losses_come_from_the_ratios_within_each_repeat(self):
        file = self.define(self.program("mixed"), modes=["off", "inter", NO_SCALARS], heap_sizes=["8m", "16m"],
                           warm_up_calls=1, measured_calls=2, repeats=3, speed_up=True)
        self.escapade("experiment", file, "--out=out", "--jobs=2")
        for run in self.runs():
            self.assertEqual((run["measure"]["warm_up_calls"], run["measure"]["calls"]), (1, 2))
            self.assertAlmostEqual(run["heap"]["bytes"] + run["stack"]["bytes"],
                                   2 * COUNT * (2 * POINT_BYTES + COPY_BYTES), delta=2000)
            self.assertTrue(0 < run["run_cpu_ns"] < run["cpu_ns"])
        self.assertEqual([scalar_points(run) for run in self.runs()], [0, 2, 0] * 2)
        rows = csv.DictReader(self.read("out/results.csv").splitlines())
        self.assertEqual([int(row["stack_scalar_bytes"]) for row in rows],
                         [run["stack"]["scalar_bytes"] for run in self.runs()])
        self.assertIn("replaced by scalars", self.read("out/report.html"))

        # The machine slows down from repeat to repeat. `inter` has the speed-ups 2 and 8, and `regions` 0.5, 1 and 2.
        def times(mode, heap, repeat):
            off_ms = 800 * (repeat + 1)
            cpu_ms = {"off": off_ms, "inter": off_ms // (2 if heap == "8m" else 8), "regions": 2 * off_ms >> repeat}[mode]
            return cpu_ms, cpu_ms // 4 if mode == "off" else 0, cpu_ms // 5 if mode == "regions" else 0

        self.plant(times)
        output = " ".join(self.escapade("experiment", file, "--out=out", "--gather").stdout.split())
        self.assertIn("inter runs at 4.00x (4.00 to 4.00) the speed of off: a gain.", output)
        factor = 2 ** (4.303 / 3 ** 0.5)
        self.assertIn(f"regions runs at 1.00x ({1 / factor:.2f} to {factor:.2f}) the speed of off: no clear difference.",
                      output)
        self.assertRegex(output, r"8m heap 2\.00x .* 16m heap 8\.00x ")
        self.assertIn("share of the time: 25.0% under off, 0.0% under inter, 0.0% under regions.", output)
        self.assertIn("replaced by scalars: 30.0% under inter.", output)
        self.assertIn("mixed is not steady yet: compiling and analysis take 10.0% under regions.", output)
        self.assertLessEqual({"4.00", "1.00", "mixed", "regions"}, self.plot_texts("out/speed-up.svg"))
        first_size = [float(field) for field in self.read("out/speed-up-by-heap.dat").splitlines()[1].split()[1:]]
        for found, expected in zip(first_size, [1, 1, 2, 1, 1, factor], strict=True):
            self.assertAlmostEqual(found, expected)

        self.plant(lambda mode, heap, repeat: (100 if mode == "off" else 125, 0, 0))
        output = self.escapade("experiment", file, "--out=out", "--gather").stdout
        self.assertIn("inter runs at 0.80x (0.80 to 0.80) the speed of off: a loss.", output)
        self.assertRegex(output, r"\nCPU time +inter +2 +1\.25x +100\.0 ms +125\.0 ms")
        self.assertNotIn("not steady", output)

    def test_failed_runs_have_no_speed_up(self):
        file = self.define(self.program("throw", "no"), modes=["off", "inter"], warm_up_calls=1, repeats=2, speed_up=True)
        output = self.escapade("experiment", file, "--out=out", status=1).stdout
        self.assertIn("No program that allocates enough for a mean was timed", output)
        self.assertNotIn("nan", output)

    def test_more_measured_calls_are_measured_again(self):
        for calls in (2, 3):
            self.escapade("experiment", self.define(self.program("echo"), modes=["off"], measured_calls=calls), "--out=out")
            self.assertEqual(self.runs()[0]["measure"]["calls"], calls)

    def test_a_speed_up_that_cannot_be_measured_is_refused(self):
        good = {"speed_up": True, "warm_up_calls": 1, "repeats": 2}
        for keys, cause in [({"repeats": 1}, 'needs two "repeats"'), ({"warm_up_calls": 0}, 'needs "warm_up_calls"'),
                            ({"modes": ["off"]}, 'needs two "modes"'), ({"metric": "m"}, 'either "speed_up" or "metric"'),
                            ({"measured_calls": 0}, "measured_calls: expected a whole number")]:
            with self.subTest(keys):
                self.assert_refused(cause, "experiment", self.define(self.program("echo"), **good | keys))

    @needs_compiler
    def test_the_window_leaves_out_the_compiling_before_it(self):
        for window, has_compiled in [("Lab.main", True), ("java.io.PrintStream.println", False)]:
            self.escapade("run", f"--measure={window}", "--stats=s.json", "-cp", self.classes, "Lab", "mixed")
            self.assertEqual(self.read_json("s.json")["compile_ns"] > 0, has_compiled)

    def test_compare_gives_the_time_of_the_window(self):
        self.escapade("compare", "--measure=Lab.mixed", "--escape=inter", "--no-oracle", "-Xmx8m", "--out=out", "-cp",
                      self.classes, "Lab", "mixed")
        cells = "".join(rf".*>{run['run_cpu_ns'] / MS:.1f} ms<" for run in self.runs())
        self.assertRegex(self.read("out/report.html"), ">CPU time<" + cells)


@needs_compiler
class CompilerOptionsTest(LaboratoryTest):
    def test_they_can_be_swept(self):
        file = self.define(self.program("mixed"), modes=["inter"], equal_memory=False,
                           sweep={"-Xint": [False, True], "--compile-after": [100, 1000000]})
        self.escapade("experiment", file, "--out=out", "--jobs=2")
        self.assertEqual([scalar_points(run) for run in self.runs()], [1, 0, 0, 0])

    def test_hotspot_gets_none_of_them(self):
        options = ["-Xint", "--no-scalars", "--compile-after=9", "--exit-stress=9"]
        java = self.write("jdk/bin/java", '#!/bin/sh\necho "$@" >>"${0%/*}/words"; exit 1\n')
        java.chmod(0o755)
        file = self.define(self.program("echo"), modes=["off"], options=options, hotspot_jdk="jdk", warm_up_calls=1)
        self.escapade("experiment", file, "--out=out", status=1)
        self.assertLessEqual(set(options), set(self.runs()[0]["options"]))
        words = set(self.read("jdk/bin/words").split())
        self.assertEqual(words & {*options, "-XX:+DoEscapeAnalysis"}, {"-XX:+DoEscapeAnalysis"})

    def test_compare_passes_them_on(self):
        for options, share in [([], r"2\d\.\d%"), (["-Xint"], r"0\.0%")]:
            self.escapade("compare", *options, "--escape=inter", "--no-oracle", "-Xmx8m", "--out=out", "-cp", self.classes,
                          "Lab", "mixed")
            self.assertRegex(self.read("out/report.html"), rf"replaced by scalars.*\b{share}</td></tr>")

    def test_a_jdk_keeps_them_and_its_caller_can_undo_xint(self):
        self.escapade("jdk", "-Xint", "--stats=stats/s.json", "jdk")
        for options, points in [([], 0), (["-Xmixed"], 1)]:
            execute(self.folder / "jdk/bin/java", *options, "-cp", self.classes, "Lab", "mixed", check=True)
            stats, = (self.folder / "stats").iterdir()
            self.assertEqual(scalar_points(json.loads(stats.read_text())), points)
            stats.unlink()
