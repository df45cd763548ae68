"""Compiled code must be the interpreter in all but time."""

import ctypes
import os
import platform
import re
import subprocess
import sys
import unittest
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, ROOT, CommandTest, compiled, without_times

sys.path.append(str(ROOT / "tests"))
from generator.arithmetic import arithmetic_source  # noqa: E402
from generator.program import generate, source_of  # noqa: E402

HERE = Path(__file__).parent / "compiler"
PROGRAMS = ROOT / "tests" / "programs"
EARLY = ["--compile-after=8"]
STRESSED = ["--compile-after=4", "--exit-stress=53"]
POINT_BYTES = 3 * 100_000 * 24


def site_totals(stats):
    return {(site["class"], site["method"], site["bci"], site["type"]): site["heap"]["bytes"] + site["stack"]["bytes"]
            for site in stats["sites"]}


@unittest.skipUnless(platform.machine() == "x86_64", "only the interpreter runs here")
class CompilerTest(CommandTest):
    def run_with_stats(self, options, program):
        output = self.escapade("run", "-Xmx32m", "-Xmn256k", "--stats=stats.json", *options, *program).stdout
        return output, self.read_json("stats.json")

    def assert_as_interpreted(self, program, modes=("off", "inter", "optimistic"), settings=(EARLY, STRESSED)):
        for mode in modes:
            expected_output, expected = self.run_with_stats([f"--escape={mode}", "-Xint"], program)
            self.assertEqual((expected["compile_ns"], expected["stack"]["scalar_bytes"]), (0, 0))
            for options in settings:
                with self.subTest(mode=mode, options=options):
                    checked = ["--check"] if options is STRESSED else []
                    output, stats = self.run_with_stats([f"--escape={mode}", *options, *checked], program)
                    self.assertGreater(stats["compile_ns"], 0)
                    self.assertEqual(output, expected_output)
                    self.assertEqual(stats["bytecodes"], expected["bytecodes"])
                    self.assertEqual(stats["monitors"]["enters"], expected["monitors"]["enters"])
                    self.assertEqual(site_totals(stats), site_totals(expected))
                    self.assertEqual(sum(stats["stack"]["bytes_by_distance"]), stats["stack"]["bytes"])
                    share, expected_share = (each["stack"]["bytes"] / sum(site_totals(each).values()) for each in (stats, expected))
                    self.assertAlmostEqual(share, expected_share, delta=0.005)
                    if mode == "off":
                        self.assertEqual(without_times(stats), without_times(expected))

    def batch(self, sources):
        paths = [self.write(f"{name}.java", text) for name, text in sources.items()]
        return ["-cp", compiled([ROOT / "tests" / "generator" / "Batch.java", *paths]), "Batch", *sources]

    def program(self, path, *arguments):
        return ["-cp", compiled([path]), path.stem, *arguments]

    def test_generated_arithmetic(self):
        self.assert_as_interpreted(self.batch({f"Sums{seed}": arithmetic_source(seed, f"Sums{seed}") for seed in range(12)}),
                                   modes=["off"])

    def test_generated_objects(self):
        self.assert_as_interpreted(self.batch({f"Seed{seed}": source_of(generate(seed), f"Seed{seed}") for seed in range(40)}))

    def test_objects_that_are_rebuilt(self):
        self.assert_as_interpreted(self.program(PROGRAMS / "compiler" / "RebuiltObjects.java"), settings=([], STRESSED))

    def test_a_virtual_object_does_not_keep_a_younger_frames_object(self):
        source = PROGRAMS / "compiler" / "RebuiltObjects.java"
        output, stats = self.run_with_stats(["--policy=frame:0", "--compile-after=200"], self.program(source))
        self.assertEqual(output, source.with_suffix(".txt").read_text())
        self.assertGreater(stats["stack"]["scalar_bytes"], 0)

    def test_the_schedule_and_the_depth_of_the_stack(self):
        self.assert_as_interpreted(self.program(HERE / "Schedule.java"), modes=["off", "inter"], settings=([], EARLY))

    def test_two_runs_are_identical(self):
        program = self.program(PROGRAMS / "compiler" / "RebuiltObjects.java")
        first, second = (self.run_with_stats(["--escape=optimistic"], program)[1] for _ in range(2))
        self.assertGreater(first["stack"]["scalar_bytes"], 0)
        self.assertEqual(without_times(first), without_times(second))

    def test_scalars_count_as_stack_at_their_site(self):
        for options, is_replaced in (([], True), (["--no-scalars"], False), (["-Xint", "-Xmixed"], True)):
            with self.subTest(options):
                stats = self.run_with_stats(options, self.program(HERE / "Locals.java"))[1]
                site, = (site for site in stats["sites"] if site["type"] == "Locals$Point")
                self.assertEqual((site["stack"]["bytes"], site["heap"]["bytes"]), (POINT_BYTES, 0))
                self.assertGreaterEqual(stats["monitors"]["on_stack"], 300_000)
                self.assertAlmostEqual(stats["stack"]["scalar_bytes"] / POINT_BYTES, is_replaced, delta=0.01)

    def test_only_the_measured_scalars_count(self):
        stats = self.run_with_stats(["--measure=Locals.run", "--warm-up=2"], self.program(HERE / "Locals.java"))[1]
        self.assertEqual((stats["stack"]["bytes"], stats["stack"]["scalar_bytes"]), (POINT_BYTES // 3, POINT_BYTES // 3))
        self.assertEqual(stats["stack"]["reused_bytes"], 0)

    def test_limits_and_off_leave_no_scalars(self):
        for option in "--escape=off", "--max-object=16", "--no-reuse":
            with self.subTest(option):
                self.assertEqual(self.run_with_stats([option], self.program(HERE / "Locals.java"))[1]["stack"]["scalar_bytes"], 0)

    def test_code_is_never_writable_and_executable(self):
        program = self.program(HERE / "Locals.java", "maps")
        self.assertEqual(set(self.escapade("run", *program).stdout.split()[1:]), {"r-xp"})
        self.assertEqual(self.escapade("run", "-Xint", *program).stdout.split()[1:], [])

    def test_the_interpreter_runs_alone_where_executable_memory_is_refused(self):
        set_memory_deny_write_execute, refuse_gain = 65, 1
        prctl = ctypes.CDLL(None).prctl

        def refuse():
            if prctl(set_memory_deny_write_execute, *map(ctypes.c_ulong, (refuse_gain, 0, 0, 0))) != 0:
                os._exit(77)

        if subprocess.run(["true"], preexec_fn=refuse).returncode == 77:
            self.skipTest("the kernel cannot refuse it")
        run = self.escapade("run", "--stats=stats.json", *self.program(HERE / "Locals.java"), preexec_fn=refuse)
        self.assertEqual((run.stdout, run.stderr, self.read_json("stats.json")["compile_ns"]), ("14999850000\n", "", 0))

    def run_a_path_that_lets_a_box_out(self, period):
        """Returns the boxes that were replaced, of a million, and the exits."""
        source = self.write("Turns.java", """public class Turns {
            static int seen;
            static void look(int[] box, int depth) { if (depth > 0) look(box, depth - 1); else seen += box[0]; }
            static int step(int i) {
                int[] box = {i};
                if (i % (PERIOD) == 0) look(box, 2);
                return box[0];
            }
            public static void main(String[] args) { for (int i = 0; i < 1_000_000; i++) step(i); }
        }""".replace("PERIOD", period))
        totals = self.escapade("run", "--show-compiled=none", "--stats=stats.json", *self.program(source)).stderr
        return self.read_json("stats.json")["stack"]["scalar_bytes"] // 24, int(re.findall(r"took (\d+) exits", totals)[0])

    def test_a_rare_path_leaves_the_others_their_scalars(self):
        for period in "200", "2000":  # the profile sees the first, and not the second
            with self.subTest(period):
                self.assertGreater(self.run_a_path_that_lets_a_box_out(period)[0], 990_000)

    def test_a_rare_exit_that_turns_frequent_is_given_up(self):
        for period in "200", "2000":
            with self.subTest(period):
                replaced, exits = self.run_a_path_that_lets_a_box_out(f"i < 20_000 ? {period} : 3")
                self.assertGreater(replaced, 15_000)
                self.assertLess(exits, 1000)

    def test_each_pass_can_be_shown(self):
        listing = self.escapade("run", "--show-compiled=Locals.hot", *self.program(HERE / "Locals.java")).stderr
        self.assertEqual(re.findall(r"^Locals\.hot\(I\)I, after (\w+)$", listing, re.MULTILINE), ["build", "prune", "places", "layout"])
        self.assertNotRegex(listing, "allocate|lock|call")

    def test_perf_can_name_the_code(self):
        with subprocess.Popen([ESCAPADE, "run", "--perf-map", *self.program(HERE / "Locals.java")], env=ENVIRONMENT,
                              stdout=subprocess.DEVNULL) as process:
            path = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(path.unlink)
        self.assertRegex(path.read_text(), r"(?m)^[0-9a-f]+ [0-9a-f]+ Locals\.hot\(I\)I$")

    def test_a_method_past_the_limit_stays_interpreted(self):
        for statements, is_compiled in (3900, True), (4100, False):
            source = self.write("Long.java", "public class Long { static int run(int x, int y) {" + "x = x * y;" * statements + """
                return x; }
                public static void main(String[] args) { for (int i = 0; i < 3000; i++) run(i, 3); } }""")
            listing = self.escapade("run", "--show-compiled=Long.run", *self.program(source)).stderr
            self.assertEqual("after layout" in listing, is_compiled)

    def test_an_impossible_count_is_refused(self):
        self.assert_refused("--compile-after must be from 1 to", "run", "--compile-after=0", *self.program(HERE / "Locals.java"))
