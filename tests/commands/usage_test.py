"""Help, options, and the input that every command refuses."""

import re

from harness import ESCAPADE, ROOT, execute, jdk_home
from laboratory import LaboratoryTest


class UsageTest(LaboratoryTest):
    def test_every_command_has_help_and_refuses_an_unknown_option(self):
        commands = re.findall(r"^  (\w+)", self.escapade("--help").stdout, re.M)
        self.assertLessEqual({"run", "compare", "analyze", "trace", "disasm", "experiment", "diff"}, set(commands))
        for command in commands:
            with self.subTest(command):
                self.assertRegex(self.escapade(command, "--help").stdout, rf"^Usage: escapade {command} ")
                self.assert_refused("unknown option '--nonsense'", command, "--nonsense", "Main")
                self.assert_refused(f"Usage: escapade {command} ", command)
        self.assert_refused("unknown command 'walk'", "walk")
        self.assert_refused("escapade run Main.java", "Main.java")
        self.assert_refused("unknown option '--region=1k'", "run", "--region=1k", "Main")

    def test_bad_values(self):
        for option, cause in [("--gc=fast", "--gc takes one of generational|semispace"), ("-Xmx12q", "-Xmx takes a size"),
                              ("--region-size=99999999999999999999", "takes a size"), ("--check=1", "takes no value"),
                              ("--gc-stress=-1", "takes a whole number"), ("--escape=all", "--escape takes"),
                              ("-D=1", "-D needs a name"), ("--gc", "--gc takes one of")]:
            for command in ("run", "compare"):
                with self.subTest(command=command, option=option):
                    self.assert_refused(cause, command, option, "Main")

    def test_bad_programs(self):
        self.write("Broken.java", "class Broken { int }")
        self.write("damaged.jar", "PK\3\4 and no more")
        (self.folder / "Lab.class").write_bytes((self.classes / "Lab.class").read_bytes()[:200])
        self.write("jdk/release", 'JAVA_VERSION="11.0.2"\n')
        (self.folder / "jdk/lib").symlink_to(jdk_home() / "lib")
        for words, cause in [(["Absent"], "Absent"), (["Absent.java"], "cannot read Absent.java"),
                             (["Broken.java"], "Broken.java:1: error"), (["-jar", "damaged.jar"], "damaged.jar"),
                             (["Lab.class"], "Lab.class"), (["Lab"], "ClassFormatError"), (["--jdk=jdk", "Lab"], "11"),
                             (["--jdk=nowhere", "Lab"], "nowhere")]:
            with self.subTest(words):
                self.assert_refused(cause, "compare", *words)
        self.assertEqual(list(self.folder.glob("escapade-out/*")), [])

    def test_unwritable_output(self):
        program = ["-cp", self.classes, "Lab", "echo"]
        self.assert_refused("cannot write no/s.json: No such file", "run", "--stats=no/s.json", *program)
        self.assert_refused("No space left on device", "run", "--stats=/dev/full", *program)
        self.assertIn("No space left on device", execute("sh", "-c", '"$0" --help >/dev/full', ESCAPADE).stderr)

    def test_a_source_in_a_package_leaves_its_folder_alone(self):
        self.write("my src é/a/Main.java", "package a; class Main { public static void main(String[] words) { B.go(); } }")
        self.write("my src é/a/B.java", 'package a; class B { static void go() { System.out.print("ü"); } }')
        self.assertEqual(self.escapade("run", "my src é/a/Main.java").stdout, "ü")
        self.assertEqual(list(self.folder.rglob("*.class")), [])

    def test_completion(self):
        script = ROOT / "experiments/packaging/completion.bash"
        for words, expected in [(["co"], "compare"), (["run", "--reg"], "--region-size"),
                                (["run", "--escape", "=", "int"], "intra inter"), (["experiment", "gc"], "gc-pressure")]:
            shell = execute("bash", "-c", '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _escapade "$1";'
                            'echo "${COMPREPLY[*]}"', script, ESCAPADE, *words)
            self.assertEqual(shell.stdout, expected + "\n")
