"""What a program gets from its surroundings, and the errors for what Escapade lacks."""

import resource
from pathlib import Path

from harness import ENVIRONMENT, CommandTest, compiled, limit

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

    def test_sockets_are_refused_by_name(self):
        questions = ["server", "datagram", "channel", "unix", "selector"]
        answers = self.ask(*questions)
        self.assertEqual(len(answers), len(questions))
        for answer in answers:
            self.assertIn("Escapade does not support sockets", answer)

    def test_jni_is_refused_by_name(self):
        self.write("libmine.so", "")
        self.assertIn("UnsatisfiedLinkError: Escapade does not support JNI libraries",
                      self.ask("jni", LD_LIBRARY_PATH=str(self.folder))[0])

    def test_awt_is_refused_by_name(self):
        self.assertIn("Escapade does not support AWT", self.ask("awt")[0])

    def test_agents_are_refused_by_name(self):
        self.assert_refused("agents", "run", "-javaagent:agent.jar", "-cp", compiled([SOURCE]), "Surroundings")
