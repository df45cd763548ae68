"""What threads do that a program's output does not show: reports, waits for the outside, and repeatable counts."""

import signal
import subprocess
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, ROOT, CommandTest, compiled, without_times

SOURCES = Path(__file__).parent / "threads"
LEFT = '"left" (daemon) parked on a java.util.concurrent.locks.ReentrantLock$NonfairSync held by "right"\n'
RIGHT = '"right" (daemon) waiting to lock a java.lang.Object held by "left"\n'


class ThreadsTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.stuck = ["-cp", compiled([SOURCES / "Stuck.java"]), "Stuck"]

    def start(self, way):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([ESCAPADE, "run", "--stats=stats.json", *self.stuck, way], cwd=self.folder,
                                   env=ENVIRONMENT, text=True, **pipes)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_a_deadlock_ends_the_run_with_holders_and_stacks(self):
        report = self.escapade("run", "--stats=stats.json", *self.stuck, "cycle", status=1).stderr
        for part in ("no thread can ever run again", LEFT, RIGHT, '"main" waiting on a java.lang.Thread\n',
                     "Stuck.monitorThenLock(Stuck.java:18)", "Stuck.lockThenMonitor(Stuck.java:25)"):
            self.assertIn(part, report)
        self.assertNotIn("Finalizer", report)
        self.assertGreater(self.read_json("stats.json")["heap"]["bytes"], 0)

    def test_a_wait_that_nothing_can_end_is_a_deadlock(self):
        report = self.escapade("run", *self.stuck, "unnotified", status=1).stderr
        self.assertIn('"main" waiting on a java.lang.Object\n', report)

    def test_a_cycle_is_reported_once_while_the_program_goes_on(self):
        process = self.start("cycleBesideInput")
        self.assertIn("wait for each other's locks", process.stderr.readline())
        process.stdin.close()
        report = process.stderr.read()
        self.assertEqual((report.count(LEFT), report.count(RIGHT), process.wait()), (1, 1, 0), report)

    def test_more_threads_than_regions_all_get_objects_on_the_stack(self):
        run = self.escapade("run", "--escape=inter", "--check", "--stats=stats.json", "-Xss256k",
                            "-cp", compiled([SOURCES / "Crowd.java"]), "Crowd")
        self.assertEqual(run.stdout, f"{1500 * 1501 // 2}\n")
        [site] = [site for site in self.read_json("stats.json")["sites"] if site["method"] == "hold"]
        self.assertEqual((site["stack"]["objects"], site["heap"]["objects"]), (1500, 0))

    def test_a_thread_blocked_on_input_does_not_stop_the_others(self):
        process = self.start("input")
        self.assertEqual(process.stdout.readline(), "working\n")
        self.assertEqual(process.communicate("at last"), ("read at last\n", ""))

    def test_the_longest_sleep_is_no_deadlock_and_a_signal_ends_it(self):
        process = self.start("signal")
        self.assertEqual(process.stdout.readline(), "ready\n")
        process.terminate()
        self.assertEqual(process.stdout.read(), "hook\n")
        self.assertEqual(process.wait(), -signal.SIGTERM)

    def test_a_program_with_hooks_may_wait_for_nothing_but_a_signal(self):
        process = self.start("latch")
        self.assertIn("waiting for a signal", process.stderr.readline())
        process.terminate()
        self.assertEqual((process.stdout.read(), process.wait()), ("hook\n", -signal.SIGTERM))

    def test_a_cycle_ends_the_run_although_there_are_hooks(self):
        self.assertIn(LEFT, self.escapade("run", *self.stuck, "cycleWithHook", status=1).stderr)

    def test_output_that_nobody_reads_yet_does_not_stop_the_other_threads(self):
        process = self.start("duplex")
        process.stdin.write("x" * 2**20)
        process.stdin.close()
        self.assertEqual((len(process.stdout.read()), process.stderr.read()), (2**20, f"read {2**20}\n"))

    def counts(self, *options):
        classes = compiled(sorted((ROOT / "tests" / "programs" / "threads").glob("*.java")))
        self.escapade("run", "--stats=stats.json", "-cp", classes, *options)
        return without_times(self.read_json("stats.json"))

    def test_counts_repeat(self):
        for program in ("Pools", "Monitors"):
            for mode in ("off", "optimistic"):
                first, second = (self.counts(f"--escape={mode}", "-Xmn256k", program) for _ in range(2))
                self.assertTrue(first == second, f"{program} under {mode}")

    def test_no_mode_changes_the_schedule(self):
        # The heap is large enough for no collection, which would clear the library's weak tables.
        runs = [self.counts(f"--escape={mode}", "Pools") for mode in ("off", "intra", "inter", "optimistic")]
        totals = {run["heap"]["bytes"] + run["stack"]["bytes"] for run in runs}
        self.assertEqual(len(totals), 1, totals)
