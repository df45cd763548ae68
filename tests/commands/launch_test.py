"""Starting and ending a program as `java` does."""

import os
import shutil
import unittest
import zipfile
from pathlib import Path

from harness import ENVIRONMENT, CommandTest, Finished, Word, class_version, compiled, execute, jdk_home, jdk_version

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

    def archive(self, name: str, files: dict[str, str | bytes]) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as jar:
            for path, contents in files.items():
                jar.writestr(path, contents)

    def jar(self, manifest: str) -> str:
        classes = {file.name: file.read_bytes() for file in self.classes.glob("*.class")}
        self.archive("app.jar", {"META-INF/MANIFEST.MF": f"Manifest-Version: 1.0\r\n{manifest}\r\n", **classes})
        return "app.jar"

    def test_arguments_arrive_as_typed(self) -> None:
        output = self.assert_as_hotspot("Launched$Inheriting", "echo", "", "two words", "-ea", "é名😀")
        self.assertEqual(output, "[echo, , two words, -ea, é名😀]\nhook\n")

    def test_properties(self) -> None:
        names = """a empty java.io.tmpdir java.class.path java.home sun.java.command user.dir user.home user.name
            user.language user.country file.encoding native.encoding os.name os.arch os.version
            line.separator java.vm.specification.version java.version sun.arch.data.model sun.cpu.endian""".split()
        for locale in ("C.UTF-8", "C", "xx_YY.missing"):
            with self.subTest(locale):
                output = self.assert_as_hotspot("-Da=1", "-Da=x=y", "-Dempty", "-Djava.io.tmpdir=/elsewhere",
                                                "Launched", "properties", *names, env={**ENVIRONMENT, "LC_ALL": locale})
                self.assertTrue(output.startswith("x=y\n\n/elsewhere\n"), output)

    def test_exit_runs_hooks_and_halt_does_not(self) -> None:
        self.assertEqual(self.launch("Launched", "exit", "42", status=42).stdout, "hook\n")
        self.assertEqual(self.launch("Launched", "exit", "-1", status=255).stdout, "hook\n")
        self.assertEqual(self.launch("Launched", "halt", status=9).stdout, "")

    def test_uncaught_exceptions(self) -> None:
        self.assertIn('after main\nhook\nException in thread "main"', self.assert_as_hotspot("Launched", "throw"))
        self.assertRegex(self.assert_as_hotspot("Launched", "handle"), r"Thread\[(#\d,)?main,5,main\]")
        self.assertIn("ExceptionInInitializerError", self.assert_as_hotspot("Launched$FailingInitializer"))

    def test_assertions(self) -> None:
        for options, expected in (([], "false false"), (["-ea"], "true false"), (["-esa"], "false true"),
                                  (["-ea", "-da:Launched"], "false false"), (["-ea:..."], "true false")):
            with self.subTest(options):
                self.assertEqual(self.launch(*options, "Launched", "assert").stdout, f"{expected}\nhook\n")

    def test_unusable_main_classes(self) -> None:
        names = ["Launched$PrivateMain", "Launched$ValueMain", "Launched$Unconstructible", "Launched$Abstract", "a.Missing"]
        for name in names + (["Launched$NoMain", "Launched$InstanceMain"] if jdk_version() < 25 else []):
            with self.subTest(name):
                self.assert_refused_as_hotspot(name)

    @unittest.skipIf(jdk_version() < 21, "main must be public and static")
    def test_other_main_methods(self) -> None:
        for name in ("NoMain", "InstanceMain", "TwoMains", "InheritedMain"):
            with self.subTest(name):
                self.assertIn("main", self.assert_as_hotspot("--enable-preview", f"Launched${name}"))

    def test_damaged_main_classes(self) -> None:
        whole = (self.classes / "Launched.class").read_bytes()
        newer = whole[:7] + bytes([class_version() + 1]) + whole[8:]
        for contents, name, cause in ((whole[:200], "Launched", "ClassFormatError"),
                                      (newer, "Launched", "UnsupportedClassVersionError"),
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

    def test_manifest_class_path_and_releases(self) -> None:
        own = jdk_version()
        self.archive("lib/with space.jar", {"META-INF/MANIFEST.MF": "Multi-Release: true\r\n", "text": "base\n",
                                            **{f"META-INF/versions/{n}/text": f"{n}\n" for n in (9, own, own + 1)}})
        jar = self.jar("Main-Class: Launched\r\nClass-Path: missing.jar lib/with%20\r\n space.jar\r\n")
        self.assertEqual(self.assert_as_hotspot("-jar", jar, "resource", "/text"), f"{own}\nhook\n")

    def test_wildcards_and_the_environment(self) -> None:
        self.archive("lib/only.jar", {"text": "found\n"})
        self.archive("lib/other.zip", {"text": "not a jar\n"})
        path = f"empty/*:lib/*:{self.classes}"
        self.assert_as_hotspot("-cp", path, "Launched", "properties", "java.class.path")
        run = self.escapade("run", "Launched", "resource", "/text", env={**ENVIRONMENT, "CLASSPATH": path})
        self.assertEqual(run.stdout, "found\nhook\n")

    def test_argument_files(self) -> None:
        self.write("options",
                   '# a comment\n-Da="two words" \'-Db=x\\ty\'\n"-Dc=joined \\\n   line"\nLaunched properties')
        self.assertEqual(self.assert_as_hotspot("@options", "a", "b", "c", "@options"),
                         "two words\nx\ty\njoined line\nnull\nhook\n")
        self.assert_refused("absent", "run", "@absent")

    def test_source_and_class_files(self) -> None:
        self.write("src/a/Greeter.java", "package a; class Greeter { public static void main(String[] words) {"
                   " System.out.println(new Helper() + words[0]); } }")
        self.write("src/a/Helper.java", 'package a; class Helper { public String toString() { return "hello "; } }')
        self.assertEqual(self.escapade("run", "src/a/Greeter.java", "you").stdout, "hello you\n")
        self.assertEqual(list(self.folder.rglob("*.class")), [])
        self.assertEqual(self.escapade("run", self.classes / "Launched.class", "echo").stdout, "[echo]\nhook\n")
        self.assert_refused("Broken.java:1: error", "run", self.write("Broken.java", "class Broken {"))

    def test_modules(self) -> None:
        sources = [self.write("module-info.java", "module shop { requires java.logging; }"),
                   self.write("till/Main.java", """package till; public class Main {
                       public static void main(String[] args) {
                           System.out.println(Main.class.getModule() + " " + System.getProperty("java.class.path"));
                           System.out.println(ModuleLayer.boot().findModule("java.sql"));
                           throw new Error();
                       } }""")]
        shutil.copytree(compiled(sources), self.folder / "modules" / "shop")
        output = self.assert_as_hotspot("-p", "modules", "--add-modules", "java.sql", "-m", "shop/till.Main")
        self.assertIn("at shop/till.Main.main(Main.java:5)", output)
        self.assertIn("module shop \n", self.escapade("run", "-p", "modules", "-m", "shop/till.Main", status=1).stdout)
        self.assert_refused("Module absent not found", "run", "-m", "absent")
        self.assert_refused("does not name a main class", "run", "-p", "modules", "-m", "shop")
        execute("jar", "--create", "--file=shop.jar", "--main-class=till.Main", "-C", "modules/shop", ".",
                cwd=self.folder)
        self.assertIn("module shop", self.escapade("run", "-p", "shop.jar", "-m", "shop", status=1).stdout)

    def test_standard_input(self) -> None:
        text = "é line\n" * 30000
        self.assertEqual(self.launch("Launched", "cat", input=text).stdout, text + "hook\n")

    def test_stack_depth_follows_the_option_and_not_the_mode(self) -> None:
        def depth(*options: str) -> int:
            return int(self.launch(*options, "Launched", "depth").stdout.split()[0])

        self.assertAlmostEqual(depth("-Xss4m") / depth("-Xss256k"), 16, delta=0.5)
        self.assertEqual(depth("--escape=off"), depth("--escape=optimistic"))

    def test_sizes_that_java_accepts(self) -> None:
        self.assert_as_hotspot("-Xms1100m", "-Xss0", "-Xrs", "Launched", "echo")

    def test_impossible_sizes(self) -> None:
        self.assert_refused("-Xss", "run", "-Xss1k", "-cp", self.classes, "Launched")
        self.assert_refused("-Xmx", "run", "-Xmx100k", "-cp", self.classes, "Launched")

    def test_another_jdk_version_is_refused_and_an_installed_one_is_named(self) -> None:
        self.write("jdks/other/release", 'JAVA_VERSION="19.0.1"\n')
        os.symlink(jdk_home() / "lib", self.folder / "jdks" / "other" / "lib")
        os.symlink(jdk_home(), self.folder / "jdks" / "supported")
        program: list[Word] = ["-cp", self.classes, "Launched", "echo"]
        refusal = self.escapade("run", "--jdk=jdks/other", *program, status=2).stderr
        self.assertIn("is Java 19.0.1, and running a program needs JDK 17, 21 or 25; one is installed: give --jdk=", refusal)
        self.assertEqual(self.escapade("run", refusal.split("give ")[1].strip(), *program).stdout, "[echo]\nhook\n")

    def test_set_order_and_identity_hashes_repeat(self) -> None:
        outputs = {self.launch(f"--escape={mode}", "Launched", "order").stdout for mode in ("off", "off", "inter")}
        self.assertEqual(len(outputs), 1, outputs)

    def test_null_messages_without_variable_names(self) -> None:
        javac = execute("javac", "-J-XX:TieredStopAtLevel=1", "-d", self.folder, SOURCES / "Unnamed.java")
        self.assertEqual(javac.returncode, 0, javac.stderr)
        self.assertIn('"<parameter4>[<parameter1>]"', self.assert_as_hotspot("-cp", ".", "Unnamed"))
