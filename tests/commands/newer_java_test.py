"""The commands on what JDK 17 lacks: compact source files, patterns and virtual threads."""

import json
import signal
import subprocess
import unittest
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, CommandTest, compiled, execute, jdk_version, without_times

SOURCES = Path(__file__).parent / "newer"
WALK = SOURCES / "Walk.java"
PREVIEW = ["--enable-preview"] if jdk_version() < 25 else []
LOCK = "parked on a java.util.concurrent.locks.ReentrantLock$NonfairSync"
CYCLE = [f'"left" (virtual) {LOCK} held by "right"\n', f'"right" (virtual) {LOCK} held by "left"\n']
WALK_BYTES = 24_000  # of the arrays in one call of Walk.main, and again of its points
STEPS = 100  # calls of Virtual.step

needs_21 = unittest.skipIf(jdk_version() < 21, "the JDK at hand is older than 21")


@needs_21
class CompactSourceTest(CommandTest):
    def test_compare_runs_it_in_every_mode(self):
        self.assertIn("int[] in Walk.main:7", self.escapade("compare", *PREVIEW, WALK).stdout)
        self.assertEqual(self.read("escapade-out/output-off.txt"), "999 1000\n")

    def test_trace_follows_the_constructor_and_then_main(self):
        self.escapade("trace", "--json", "-o", "trace", "--steps=60", *PREVIEW, WALK)
        events = [json.loads(line) for line in self.read("trace").splitlines()]
        self.assertEqual([event["method"] for event in events if event["event"] == "push" and event["frame"] == 1],
                         ["<init>", "main"])

    def test_analyze(self):
        self.assertIn("Walk.java:7: stack: int[] in Walk.main", self.escapade("analyze", *PREVIEW, WALK).stdout)

    def test_an_experiment_calls_main_again_and_measures_hotspot(self):
        self.write("e.json", json.dumps({
            "programs": [{"main": str(WALK), "options": [*PREVIEW, "-Descapade.seconds=0"]}], "modes": ["off", "inter"],
            "heap_sizes": ["8m"], "warm_up_calls": 2, "hotspot": True}))
        self.escapade("experiment", "e.json", "--out=out")
        runs = {run["escape"]: run for run in self.read_json("out/results.json")["runs"]}
        self.assertEqual({run["status"] for run in runs.values()}, {"ok"})
        self.assertAlmostEqual(runs["off"]["heap"]["bytes"], 2 * WALK_BYTES, delta=500)
        self.assertAlmostEqual(runs["inter"]["heap"]["bytes"], WALK_BYTES, delta=500)
        self.assertEqual(runs["hotspot-c2-noea"]["heap"]["bytes"], runs["off"]["heap"]["bytes"])


@needs_21
class VirtualThreadsTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compiled([SOURCES / "Idioms.java", SOURCES / "Virtual.java"])

    def work(self, *options):
        run = self.escapade("run", "--stats=s.json", *options, "-cp", self.classes, "Virtual", "work")
        self.assertEqual(run.stdout, "300\n")
        return without_times(self.read_json("s.json"))

    def start(self, way):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = self.enterContext(subprocess.Popen([ESCAPADE, "run", "-cp", self.classes, "Virtual", way],
                                                     env=ENVIRONMENT, text=True, **pipes))
        self.addCleanup(process.kill)
        return process

    def test_idioms_allocate_what_hotspot_does_and_patterns_are_proved(self):
        program = ["-cp", self.classes, "Idioms"]
        self.assertEqual(self.escapade("run", "--escape=off", *program).stdout, execute("java", "-Xint", *program).stdout)
        self.assertEqual(self.escapade("run", "--escape=inter", "--check", *program).stdout.splitlines()[:2],
                         ["typeSwitch 0", "recordPattern 0"])

    def test_counts_repeat_and_are_the_same_in_every_mode(self):
        runs = [self.work(f"--escape={mode}", "--check") for mode in ("off", "intra", "inter", "optimistic", "optimistic")]
        self.assertEqual(runs[-1], runs[-2])
        self.assertEqual(len({(run["bytecodes"], run["heap"]["bytes"] + run["stack"]["bytes"]) for run in runs}), 1)

    def test_observers(self):
        stats = self.work("--oracle", "--stacks=stacks", "--measure=Virtual.step")
        self.assertEqual(stats["measure"]["calls"], STEPS)
        sites = {site["type"]: site for site in stats["sites"] if site["class"] == "Virtual"}
        self.assertEqual((sites["short[]"]["stack"]["objects"], sites["short[]"]["oracle"]["bytes_by_distance"]),
                         (STEPS, [STEPS * 24]))
        self.assertEqual(sites["long[]"]["oracle"]["never_bytes"], STEPS * 24)
        self.assertIn(f"Virtual.work;Virtual.step;long[] {STEPS * 24}\n", self.read("stacks"))

    def test_a_trace_tells_the_threads_of_one_carrier_apart(self):
        self.escapade("trace", "--json", "-o", "trace", "--method=Virtual.step", "-cp", self.classes, "Virtual", "work")
        events = [json.loads(line) for line in self.read("trace").splitlines()]
        calls = {}
        for event in events:
            if event["event"] in ("push", "pop"):
                self.assertEqual(event["thread"], f"#{event['thread_id']}")
                calls.setdefault(event["thread_id"], []).append(event["event"])
        self.assertEqual(list(calls.values()), [["push", "pop"] * 5] * 20)

    def test_a_deadlock_ends_the_run_before_the_carriers_retire(self):
        report = self.escapade("run", "-cp", self.classes, "Virtual", "cycle", status=1, timeout=29).stderr
        for part in ("no thread can ever run again", *CYCLE, "at Virtual.lockBoth("):
            self.assertIn(part, report)
        self.assertNotIn("ForkJoinPool", report)

    def test_a_cycle_is_reported_while_the_program_goes_on(self):
        process = self.start("cycleBesideInput")
        self.assertIn("wait for each other's locks", process.stderr.readline())
        process.stdin.close()
        report = process.stderr.read()
        self.assertEqual(([report.count(line) for line in CYCLE], process.wait()), ([1, 1], 0), report)

    def test_a_dump_shows_a_parked_virtual_thread(self):
        process = self.start("dump")
        self.assertEqual(process.stdout.readline(), "ready\n")
        process.send_signal(signal.SIGQUIT)
        self.assertEqual(process.stderr.readline(), "escapade: Full thread dump:\n")
        process.stdin.close()
        self.assertRegex(process.stderr.read(), r'"waiter" virtual\n\tat .*\n\t- parking to wait for a .*Semaphore.*\n'
                                                r'(\tat .*\n)*\tat Virtual.awaitGate\(')
        self.assertEqual(process.wait(), 0)
