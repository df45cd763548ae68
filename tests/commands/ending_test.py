"""Signals, shutdown hooks, and the results that must survive the end of a run."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, CommandTest, compiled, limit

SOURCE = Path(__file__).parent / "launch" / "Ending.java"
OWN = [ESCAPADE, "run", "--stats=stats.json", "--stacks=stacks.txt"]
HOTSPOT = ["java", "-Xint"]


class EndingTest(CommandTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.classes = compiled([SOURCE])

    def start(self, action, launcher=OWN, prepare=lambda: None):
        def in_child():
            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            prepare()

        pipe = subprocess.PIPE
        process = subprocess.Popen([*launcher, "-cp", self.classes, "Ending", action], cwd=self.folder, stdin=pipe,
                                   stdout=pipe, stderr=pipe, text=True, preexec_fn=in_child, start_new_session=True)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        self.expect(process, "ready")
        return process

    def expect(self, process, line):
        self.assertEqual(process.stdout.readline(), line + "\n")

    def assert_interrupted(self, process, number):
        self.assertEqual(process.wait(60), -number)
        self.assertEqual(process.stderr.read(), "escapade: interrupted\n")
        stats = self.read_json("stats.json")
        self.assertIs(stats["interrupted"], True)
        self.assertEqual(sum(site["heap"]["bytes"] for site in stats["sites"]), stats["heap"]["bytes"])
        self.assertIn("Ending.main", self.read("stacks.txt"))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["stacks.txt", "stats.json"])

    def test_a_signal_runs_the_hooks_and_the_results_are_written(self) -> None:
        for action, number in (("read", signal.SIGINT), ("spin", signal.SIGTERM), ("spin", signal.SIGHUP)):
            with self.subTest(number):
                process = self.start(action)
                process.send_signal(number)
                self.assert_interrupted(process, number)
                self.assertEqual(process.stdout.read(), "hook\nsaved\n")

    def test_a_hook_has_all_the_time_that_it_needs(self) -> None:
        process = self.start("patient")
        process.terminate()
        self.expect(process, "hook")
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 6)
        process.stdin.close()
        self.expect(process, "saved")
        self.assert_interrupted(process, signal.SIGTERM)

    def test_a_second_signal_stops_the_hooks(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number):
                process = self.start("patient")
                process.send_signal(number)
                self.expect(process, "hook")
                time.sleep(0.01)
                process.send_signal(number)
                self.assert_interrupted(process, number)
                self.assertEqual(process.stdout.read(), "")

    def test_the_two_signals_of_timeout_are_one(self) -> None:
        process = self.start("patient", ["timeout", "600", *OWN])
        process.send_signal(signal.SIGALRM)  # its time is up
        self.expect(process, "hook")
        self.assertEqual(process.communicate("")[0], "saved\n")
        self.assertIs(self.read_json("stats.json")["interrupted"], True)

    def test_output_that_nobody_reads_does_not_hold_up_the_hooks(self) -> None:
        for launcher in (HOTSPOT, OWN):
            with self.subTest(launcher[0]):
                process = self.start("flood", launcher)
                process.stdout.read(1)
                process.terminate()
                self.assertIn(process.wait(60), (-signal.SIGTERM, 128 + signal.SIGTERM))
                self.assertEqual(process.stderr.readline(), "saved\n")

    def test_a_program_that_exits_by_itself_keeps_its_status(self) -> None:
        for launcher in (HOTSPOT, OWN):
            with self.subTest(launcher[0]):
                process = self.start("halt", launcher)
                process.terminate()
                self.assertEqual(process.wait(60), 7)
                process = self.start("exit", launcher)
                self.expect(process, "hook")
                process.terminate()
                self.assertEqual((process.communicate("")[0], process.returncode), ("saved\n", 5))

    def test_the_programs_own_handlers_get_its_signals(self) -> None:
        for launcher in (HOTSPOT, OWN):
            with self.subTest(launcher[0]):
                process = self.start("handle", launcher)
                process.send_signal(signal.SIGINT)
                for number in (signal.SIGUSR1, signal.SIGHUP, signal.SIGTERM, signal.SIGTERM):
                    process.send_signal(number)
                    self.expect(process, f"{number.name} in {number.name} handler")
                self.assertEqual(process.wait(60), 0)

    def test_a_signal_that_was_ignored_stays_so(self) -> None:
        process = self.start("read", prepare=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        process.send_signal(signal.SIGHUP)
        self.assertEqual((process.communicate("")[0], process.returncode), ("hook\nsaved\n", 0))
        self.assertNotIn("interrupted", self.read_json("stats.json"))

    def test_quit_prints_the_threads_and_goes_on(self) -> None:
        process = self.start("locked", prepare=lambda: signal.signal(signal.SIGQUIT, signal.SIG_IGN))
        process.send_signal(signal.SIGQUIT)
        self.assertEqual(process.stderr.readline(), "escapade: Full thread dump:\n")
        process.stdin.close()
        dump = process.stderr.read()
        self.assertRegex(dump, r'"main" #\d prio=5\n   java.lang.Thread.State: RUNNABLE\n(\tat .*\n)*\tat Ending.main\(')
        self.assertRegex(dump, r'"blocked" #\d+ prio=5\n   java.lang.Thread.State: BLOCKED \(on object monitor\)\n'
                               r'\tat Ending.*\n\t- waiting to lock a java.util.ArrayList held by "main"\n')
        self.assertEqual((process.stdout.read(), process.wait(60)), ("went on\n", 0))
        self.assertNotIn("interrupted", self.read_json("stats.json"))

    def test_results_are_written_when_the_program_has_all_the_descriptors(self) -> None:
        process = self.start("descriptors", prepare=limit(resource.RLIMIT_NOFILE, 64))
        self.assertEqual((process.communicate(""), process.returncode), (("", ""), 0))
        self.assertGreater(self.read_json("stats.json")["heap"]["bytes"], 0)
        process = self.start("descriptors", prepare=limit(resource.RLIMIT_NOFILE, 64))
        process.terminate()
        self.assert_interrupted(process, signal.SIGTERM)

    def test_no_file_takes_the_place_of_a_closed_standard_stream(self) -> None:
        self.escapade("run", "-Xlog:gc:gc.log:none", "-cp", self.classes, "Ending", "save",
                      preexec_fn=lambda: os.closerange(0, 3))
        self.assertEqual((self.read("saved"), self.read("gc.log")), ("data", "Using Serial\n"))

    def test_temporary_files_go_without_descriptors_or_another_process(self) -> None:
        kept = self.write("kept/file", "data")
        (self.folder / "tmp").mkdir()
        self.escapade("run", SOURCE, "litter", kept.parent, env={**ENVIRONMENT, "TMPDIR": str(self.folder / "tmp")},
                      preexec_fn=limit(resource.RLIMIT_NOFILE, 64))
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        self.assertEqual(kept.read_text(), "data")
        self.assertNotIn(b"/bin/rm", ESCAPADE.read_bytes())
