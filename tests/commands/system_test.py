"""What a program gets from its surroundings, and the errors for what Escapade lacks."""

import json
import os
import resource
import signal
import subprocess
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, CommandTest, compiled, execute, limit

SOURCE = Path(__file__).parent / "system" / "Surroundings.java"


class SystemTest(CommandTest):
    def ask(self, *questions, **variables):
        words = ["run", "-cp", compiled([SOURCE]), "Surroundings", *questions]
        return self.escapade(*words, env={**ENVIRONMENT, **variables}).stdout.splitlines()

    def test_environment_and_time_zone(self):
        self.assertEqual(self.ask("word", "zone", WORD="a=é b", TZ=":Asia/Tokyo"), ["a=é b", "Asia/Tokyo"])

    def test_unknown_time_zone_becomes_an_offset(self):
        self.assertEqual(self.ask("zone", TZ="<+0330>-3:30"), ["GMT+03:30"])

    def test_file_names_are_utf_8_in_the_c_locale(self):
        self.assertEqual(self.ask("names", LC_ALL="C"), ["4 true"])
        self.assertEqual(self.read("é☃"), "text")

    def test_only_the_hard_limit_bounds_open_files(self):
        finished = self.escapade("run", "-cp", compiled([SOURCE]), "Surroundings", "files",
                                 preexec_fn=limit(resource.RLIMIT_NOFILE, hard=300, soft=50))
        self.assertEqual(finished.stdout, "200\n")

    def program(self, *questions):
        return ["-cp", compiled([SOURCE]), "Surroundings", *questions]

    def assert_as_on_hotspot(self, question, **settings):
        expected = execute("java", *self.program(question), cwd=self.folder, **settings).stdout
        self.assertEqual(self.escapade("run", *self.program(question), **settings).stdout, expected)
        return expected

    def test_creation_time_is_the_birth_time(self):
        os.utime(self.write("old", ""), (1e9, 1e9))
        if execute("stat", "--format=%W", self.folder / "old").stdout == "0\n":
            self.skipTest("the file system records no births")
        self.assertNotIn("2001-", self.assert_as_on_hotspot("birth"))

    def test_children_have_no_signal_ignored_or_blocked(self):
        def deafen():
            signal.signal(signal.SIGUSR1, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])

        masks = self.escapade("run", *self.program("signals"), preexec_fn=deafen).stdout.split()
        self.assertEqual(masks, ["SigBlk:", "0" * 16, "SigIgn:", "0" * 16])

    def test_a_status_arrives_although_sigchld_was_ignored(self):
        answer = self.assert_as_on_hotspot("status", preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual(answer, "7\n")

    def test_there_is_no_inherited_channel(self):
        self.assertEqual(self.assert_as_on_hotspot("inherited"), "null\n")

    def test_closing_standard_output_ends_the_readers_file(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        for launcher in ["java"], [ESCAPADE, "run"]:
            with subprocess.Popen([*launcher, *self.program("word", "closeOutput")], cwd=self.folder, text=True,
                                  env={**ENVIRONMENT, "WORD": "last"}, **pipes) as process:
                self.assertEqual(process.stdout.read(), "last\n")
                process.stdin.write("A")
                process.stdin.close()
                self.assertEqual((process.stderr.read(), process.wait(), self.read("later")), ("read 65\n", 0, ""))

    def test_zlib_survives_a_truncated_mapping(self):
        self.assertEqual(self.ask("truncated"), ["InternalError InternalError InternalError"])

    def test_a_read_that_is_under_way_outlasts_a_close(self):
        self.assertEqual(self.assert_as_on_hotspot("closedPipe"), "1, then Broken pipe\n")

    def test_closing_standard_input_breaks_the_writers_pipe(self):
        for launcher in ["java"], [ESCAPADE, "run"]:
            with subprocess.Popen([*launcher, *self.program("closeInput")], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE, bufsize=0) as process:
                try:
                    self.assertEqual(process.stdout.readline(), b"closed\n")
                    self.assertRaises(BrokenPipeError, process.stdin.write, b"x")
                finally:
                    process.terminate()

    def test_results_reach_standard_output_after_the_program_has_closed_it(self):
        finished = self.escapade("run", "--stats=/dev/stdout", *self.program("quit"))
        self.assertGreater(json.loads(finished.stdout)["bytecodes"], 0)

    def test_the_beans_remember_their_verbosity(self):
        self.assertEqual(self.assert_as_on_hotspot("verbose").splitlines()[-1], "true false")

    def test_jni_is_refused_by_name(self):
        self.write("libmine.so", "")
        self.assertIn("UnsatisfiedLinkError: Escapade does not support JNI libraries",
                      self.ask("jni", LD_LIBRARY_PATH=str(self.folder))[0])

    def test_awt_is_refused_by_name(self):
        self.assertIn("Escapade does not support AWT", self.ask("awt")[0])

    def test_agents_are_refused_by_name(self):
        self.assert_refused("agents", "run", "-javaagent:agent.jar", "-cp", compiled([SOURCE]), "Surroundings")
