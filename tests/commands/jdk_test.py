"""escapade jdk. scripts/build-tools runs Maven, Gradle and JMH on such a folder."""

import os

from harness import ENVIRONMENT, ROOT, CommandTest, compiled, execute, jdk_home

SOURCES = ROOT / "tests/commands/launch"
NAME = "it's $a jdk"


class JdkTest(CommandTest):
    def java(self, *words, status=0, **settings):
        """Runs the folder's java in another folder, as a build does."""
        (self.folder / "module").mkdir(exist_ok=True)
        classes = f"{compiled([SOURCES / 'Beans.java'])}:{compiled([SOURCES / 'Counted.java'])}"
        finished = execute(self.folder / NAME / "bin/java", "-cp", classes, *words, cwd=self.folder / "module", **settings)
        self.assertEqual(finished.returncode, status, finished.stderr)
        return finished

    def names(self, pattern):
        return sorted(path.name for path in self.folder.glob(pattern))

    def test_it_looks_like_its_base(self):
        self.escapade("jdk", "--stats=s.json", "--assert-no-heap=A.b", NAME)
        home = self.folder / NAME
        for name in ("release", "lib/modules", "bin/javac", "conf/security/java.security"):
            self.assertTrue((home / name).samefile(jdk_home() / name), name)
        answer = self.java("-XX:TieredStopAtLevel=1", "-XshowSettings:properties", "-version").stderr
        self.assertIn(f"java.home = {home.resolve()}\n", answer)
        self.assertIn(execute("java", "-version").stderr.splitlines()[0], answer.splitlines())
        self.assertNotIn("escapade:", answer)
        self.assertEqual(self.names("*.json"), [])

    def test_children_are_escapade_and_write_their_own_files(self):
        self.escapade("jdk", "--escape=intra", "--stats=out/s.json", "--stacks=out/%p.txt", NAME)
        (self.folder / "out").rmdir()
        self.assertEqual(self.java("Beans", "fork", env={**ENVIRONMENT, "a.b": "kept"}).stdout, "Escapade kept\n")
        ids = [name.removesuffix(".txt") for name in self.names("out/*.txt")]
        self.assertEqual((len(ids), self.names("out/*.json")), (2, [f"s-{number}.json" for number in ids]))
        self.assertEqual({self.read_json(f"out/s-{number}.json")["escape"] for number in ids}, {"intra"})

    def test_a_process_id_that_comes_again_overwrites_nothing(self):
        self.escapade("jdk", "--stats=s.json", NAME)
        self.java("Counted", "1", preexec_fn=lambda: self.write(f"s-{os.getpid()}.json", "earlier") and None)
        later, earlier = self.names("s-*.json")
        self.assertEqual((later, self.read(earlier)), (earlier.replace(".", "-2."), "earlier"))
        self.assertIn("heap", self.read_json(later))

    def test_an_assertion_fails_only_where_the_method_runs(self):
        self.escapade("jdk", "--assert-no-heap=Counted.published", NAME)
        failed = self.java("Counted", "2", status=3)
        self.assertEqual(failed.stdout, "")
        self.assertIn("long[] in Counted.published: 2 objects, 80 bytes on the heap", failed.stderr)
        self.assertIn("--assert-no-heap tested nothing", self.java("Counted", "0").stderr)

    def test_a_fork_of_surefire_2_sends_messages_as_events(self):
        fork = self.write("ForkingRunListener.java", """package org.apache.maven.surefire.booter;
            class ForkingRunListener { public static void main(String[] words) {} }""")
        self.escapade("jdk", "--assert-no-heap=Gr\\ün.a,b", NAME)
        finished = self.java("-cp", compiled([fork]), "org.apache.maven.surefire.booter.ForkingRunListener")
        message = "escapade: --assert-no-heap tested nothing: no method that matches {} was called\n"
        self.assertEqual((finished.stdout, finished.stderr),
                         ("W,0," + message.format(r"Gr\005C\00FCn.a\002Cb"), message.format("Gr\\ün.a,b")))

    def test_input_arguments_are_what_the_launcher_needs_again(self):
        self.escapade("jdk", "--escape=intra", "-Xmx40m", NAME)
        self.assertEqual(self.java("-ea", "--escape", "off", "Beans", "arguments").stdout, "-ea --escape=off\n")

    def test_only_its_own_files_are_replaced(self):
        self.write("taken/bin/java", "mine")
        self.assert_refused("did not make it", "jdk", "taken")
        self.assert_refused("Not a directory", "jdk", "taken/bin/java")
        self.escapade("jdk", NAME)
        self.write(f"{NAME}/notes", "mine")
        self.escapade("jdk", "--escape=off", NAME, env={**ENVIRONMENT, "JAVA_HOME": str(self.folder / NAME)})
        self.assertEqual(self.java("Beans", "bytes").stdout, "9600000\n")
        (self.folder / NAME / "bin/java").unlink()
        (self.folder / NAME / "bin/java").symlink_to(self.folder / "taken/bin/java")
        self.assert_refused("is a link", "jdk", NAME)
        self.assertEqual((self.read("taken/bin/java"), self.read(f"{NAME}/notes")), ("mine", "mine"))

    def test_bad_options_make_nothing(self):
        for words, cause in [(["-Xmx1k", "new"], "-Xmx must be"), (["-jar", "new"], "is for one run"),
                             (["new", "--check"], "after the options"), (["--timeline", "new"], "need --stats")]:
            with self.subTest(words):
                self.assert_refused(cause, "jdk", *words)
        self.assertEqual(self.names("*"), [])

    def test_a_fork_of_jmh_does_not_count_on_a_compiler(self):
        self.escapade("jdk", NAME)
        answer = self.java("-XX:CompileCommandFile=hints", "-DcompilerBlackholesEnabled=true", "-XshowSettings:properties",
                           "-version")
        self.assertIn("compilerBlackholesEnabled = false", answer.stderr)
        self.assertNotIn("ignoring", answer.stderr)

    def test_intellijs_agent_is_passed_over(self):
        self.escapade("jdk", NAME)
        self.assertIn("ignoring the agent", self.java("-javaagent:/idea/lib/idea_rt.jar=1:/idea/bin", "Counted", "1").stderr)
