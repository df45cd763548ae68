"""Starting and ending a program as `java` does."""

import os
import unittest
import zipfile
from pathlib import Path

from harness import ENVIRONMENT, CommandTest, Finished, Word, compiled, execute

SOURCES = Path(__file__).parent / "launch"


class LaunchTest(CommandTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.classes = compiled([SOURCES / "Launched.java"])

    def launch(self, *words: Word, **settings: object) -> Finished:
        return self.escapade("run", "-cp", self.classes, *words, **settings)

    def assert_as_hotspot(self, *words: Word, **settings: object) -> str:
        expected = execute("java", "-Xint", "-cp", self.classes, *words, cwd=self.folder, **settings)
        got = self.launch(*words, status=expected.returncode, **settings)
        self.assertEqual((got.stdout, got.stderr), (expected.stdout, expected.stderr))
        return got.stdout + got.stderr

    def assert_refused_as_hotspot(self, *words: Word) -> None:
        expected = execute("java", "-Xint", "-cp", self.classes, *words, cwd=self.folder)
        self.assertEqual(expected.returncode, 1)
        first_line = expected.stderr.removeprefix("Error: ").splitlines()[0].strip()
        self.assert_refused(first_line, "run", "-cp", self.classes, *words)

    def jar(self, manifest: str) -> str:
        with zipfile.ZipFile(self.folder / "app.jar", "w", zipfile.ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\r\n{manifest}\r\n")
            for file in self.classes.glob("*.class"):
                jar.write(file, file.name)
        return "app.jar"

    def test_arguments_arrive_as_typed(self) -> None:
        output = self.assert_as_hotspot("Launched$Inheriting", "echo", "", "two words", "-ea", "é名😀")
        self.assertEqual(output, "[echo, , two words, -ea, é名😀]\nhook\n")

    def test_properties(self) -> None:
        names = """a empty java.io.tmpdir java.class.path java.home sun.java.command user.dir user.home user.name
            user.language user.country file.encoding native.encoding sun.jnu.encoding os.name os.arch os.version
            line.separator java.vm.specification.version java.version sun.arch.data.model sun.cpu.endian""".split()
        for locale in ("C.UTF-8", "C", "xx_YY.missing"):
            with self.subTest(locale):
                output = self.assert_as_hotspot("-Da=1", "-Da=x=y", "-Dempty", "-Djava.io.tmpdir=/elsewhere", "Launched",
                                                "properties", *names, env={**ENVIRONMENT, "LC_ALL": locale})
                self.assertTrue(output.startswith("x=y\n\n/elsewhere\n"), output)

    def test_exit_runs_hooks_and_halt_does_not(self) -> None:
        self.assertEqual(self.launch("Launched", "exit", "42", status=42).stdout, "hook\n")
        self.assertEqual(self.launch("Launched", "exit", "-1", status=255).stdout, "hook\n")
        self.assertEqual(self.launch("Launched", "halt", status=9).stdout, "")

    def test_uncaught_exceptions(self) -> None:
        self.assertIn('after main\nhook\nException in thread "main"', self.assert_as_hotspot("Launched", "throw"))
        self.assertIn("Thread[main,5,main]", self.assert_as_hotspot("Launched", "handle"))
        self.assertIn("ExceptionInInitializerError", self.assert_as_hotspot("Launched$FailingInitializer"))

    def test_assertions(self) -> None:
        for options, expected in (([], "false false"), (["-ea"], "true false"), (["-esa"], "false true"),
                                  (["-ea", "-da:Launched"], "false false"), (["-ea:..."], "true false")):
            with self.subTest(options):
                self.assertEqual(self.launch(*options, "Launched", "assert").stdout, f"{expected}\nhook\n")

    def test_unusable_main_classes(self) -> None:
        for name in ("Launched$NoMain", "Launched$InstanceMain", "Launched$ValueMain", "a.Missing"):
            with self.subTest(name):
                self.assert_refused_as_hotspot(name)

    def test_damaged_main_classes(self) -> None:
        whole = (self.classes / "Launched.class").read_bytes()
        for contents, name, cause in ((whole[:200], "Launched", "ClassFormatError"),
                                      (whole[:7] + b"\x41" + whole[8:], "Launched", "UnsupportedClassVersionError"),
                                      (whole, "Renamed", "wrong name")):
            with self.subTest(cause):
                (self.folder / f"{name}.class").write_bytes(contents)
                self.assert_refused(cause, "run", "-cp", ".", name)

    def test_jar(self) -> None:
        jar = self.jar("Main-Class: Launched \r\n")
        self.assertEqual(self.assert_as_hotspot("-jar", jar, "properties", "java.class.path"), "app.jar\nhook\n")

    def test_packages_are_opened_only_on_request(self) -> None:
        jar = self.jar("Main-Class: Launched\r\nAdd-Opens: java.base/java.util java.base/java.lang\r\n")
        self.assertEqual(self.launch("Launched", "open").stdout, "false\nhook\n")
        self.assertEqual(self.launch("-jar", jar, "open").stdout, "true\nhook\n")
        self.assertEqual(self.launch("--add-opens=java.base/java.lang=ALL-UNNAMED", "Launched", "open").stdout,
                         "true\nhook\n")

    def test_unusable_jars(self) -> None:
        self.assert_refused("no main manifest attribute", "run", "-jar", self.jar(""))
        self.assert_refused_as_hotspot("-jar", self.jar("Main-Class: Missing\r\n"))
        self.assert_refused("agents are not supported", "run", "-jar",
                            self.jar("Main-Class: Launched\r\nLauncher-Agent-Class: Agent\r\n"))
        self.assert_refused("missing.jar", "run", "-jar", "missing.jar")
        self.assert_refused("text.jar", "run", "-jar", self.write("text.jar", "no archive"))

    def test_impossible_sizes(self) -> None:
        self.assert_refused("-Xss", "run", "-Xss1k", "-cp", self.classes, "Launched")
        self.assert_refused("-Xmx", "run", "-Xmx100k", "-cp", self.classes, "Launched")

    def test_another_jdk_version_is_refused(self) -> None:
        home = self.launch("Launched", "properties", "java.home").stdout.splitlines()[0]
        self.write("jdk/release", 'JAVA_VERSION="21.0.1"\n')
        os.symlink(Path(home, "lib"), self.folder / "jdk" / "lib")
        self.assert_refused("is version 21.0.1", "run", "--jdk=jdk", "-cp", self.classes, "Launched")

    def test_set_order_and_identity_hashes_repeat(self) -> None:
        outputs = {self.launch(f"--escape={mode}", "Launched", "order").stdout for mode in ("off", "off", "inter")}
        self.assertEqual(len(outputs), 1, outputs)

    def test_null_messages_without_variable_names(self) -> None:
        javac = execute("javac", "-J-XX:TieredStopAtLevel=1", "-d", self.folder, SOURCES / "Unnamed.java")
        self.assertEqual(javac.returncode, 0, javac.stderr)
        self.assertIn('"<parameter4>[<parameter1>]"', self.assert_as_hotspot("-cp", ".", "Unnamed"))


if __name__ == "__main__":
    unittest.main()
