"""Source files that `java` runs, and the options that reach javac."""

import json
from typing import Any

from harness import ENVIRONMENT, CommandTest, execute, jdk_version

PREVIEW = """class Preview { public static void main(String[] args) {
    Object value = new int[3];
    System.out.println(switch (value) { case int[] numbers -> numbers.length; default -> 0; }); } }"""


class SourceTest(CommandTest):
    def assert_as_hotspot(self, *words: str) -> str:
        expected = execute("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *words, cwd=self.folder, check=True)
        self.assertEqual(self.escapade("run", *words).stdout, expected.stdout)
        return expected.stdout

    def sites(self, *words: str) -> Any:
        return json.loads(self.escapade("analyze", "--json", *words).stdout)["sites"]

    def test_public_classes_of_other_names(self) -> None:
        name = "my notes/exercise-1.java" if jdk_version() <= 21 else "my notes/a/b/exercise-1.java"  # as `java` demands
        self.write(name, r'''/* public class Comment { */ package a . b; // class Line {
            import java.util.*;
            @SuppressWarnings({"public class Text {", "\\"}) public final class First {
                static char brace = '}', quote = '\'';
                static String block = """
                    } public class Block { \""" " """;
                public static void main(String[] args) throws Exception {
                    System.out.println(new Throwable().getStackTrace()[0] + " First.java " + new Second(1).where());
                    System.out.println(First.class.getConstructor() + " " + Third.values()[0]);
                }
            };
            class Hidden { public static void main(String[] args) {} }
            public record Second(int value) { Object where() { return new Error().getStackTrace()[0]; } }
            public enum Third { ONE }''')
        self.assertEqual(self.assert_as_hotspot(name).splitlines(),
                         ["a.b.First.main(exercise-1.java:8) First.java a.b.Second.where(exercise-1.java:13)",
                          "public a.b.First() ONE"])
        self.assertIn(("a.b.Second", 13), [(site["class"], site["line"]) for site in self.sites(name)])

    def test_errors_name_the_users_file(self) -> None:
        self.write("one.java", "public class Other {\n int x = y; }")
        self.assertRegex(self.escapade("run", "one.java", status=2).stderr, r"^one\.java:2: error")
        (self.folder / "Wide.java").write_text("class Wide {}", encoding="utf-16")
        self.assert_refused("Wide.java is not UTF-8 text", "run", "Wide.java")

    def test_neighbours_do_not_stop_a_file_that_compiles_alone(self) -> None:
        for folder, name, text in (("named", "module-info.java", "module named {}"),
                                   ("clash", "a/List.java", "package a; class List {}")):
            with self.subTest(name):
                self.write(f"{folder}/{name}", text)
                self.write(f"{folder}/a/Alone.java", """package a; import java.util.*; class Alone {
                    public static void main(String[] a) { System.out.print(List.of(java.sql.Types.INTEGER)); } }""")
                run = self.escapade("run", f"{folder}/a/Alone.java")
                self.assertEqual(run.stdout, "[4]")
                self.assertRegex(run.stderr, f"^escapade: compiled {folder}/a/Alone.java alone.* {folder}\n$")
        if jdk_version() <= 21:  # later launchers read the neighbours too
            self.assertEqual(execute("java", "-XX:TieredStopAtLevel=1", "clash/a/Alone.java", cwd=self.folder).stdout, "[4]")

    def test_the_first_class_runs(self) -> None:
        main = 'public static void main(String[] args) { System.out.print("%s"); }'
        self.write("Named.java", f"class Before {{ {main % 'first'} }} public class Named {{ {main % 'named'} }}")
        self.assertEqual(self.assert_as_hotspot("Named.java"), "first")

    def test_bytes_that_are_not_utf_8(self) -> None:
        text = '// 中文注释\nclass Gbk { public static void main(String[] a) { System.out.print("中".length() + new int[1].length); } }'
        (self.folder / "Gbk.java").write_bytes(text.encode("gbk"))
        self.assertEqual(self.assert_as_hotspot("Gbk.java"), "3")
        self.assertEqual(self.assert_as_hotspot("-Dfile.encoding=GBK", "Gbk.java"), "2")
        self.assertEqual([site["line"] for site in self.sites("Gbk.java")], [2])

    def test_a_script(self) -> None:
        self.write("greet", "#!/usr/bin/java --source 11\npublic class Greeter { public static void main(String[] a) {\n"
                   "System.out.print(new Error().getStackTrace()[0].getLineNumber() + a[0]); } }")
        self.assertEqual(self.assert_as_hotspot("--source", "11", "greet", "!"), "3!")

    def test_the_version_and_preview_features(self) -> None:
        self.write("Preview.java", PREVIEW)
        self.assertEqual(self.assert_as_hotspot("--source", str(jdk_version()), "--enable-preview", "Preview.java"), "3\n")
        self.assertIn("int[]", [site["type"] for site in self.sites("--enable-preview", "Preview.java")])
        self.assert_refused("not supported in -source 11", "analyze", "--source=11", "Preview.java")
        self.escapade("compare", "--escape=off", "--no-oracle", "-Xmx16m", "--enable-preview", "Preview.java")

    def test_modules_and_concealed_packages(self) -> None:
        self.write("Inner.java", """class Inner { public static void main(String[] args) {
            System.out.print(jdk.internal.misc.VM.isBooted() + " " + new jdk.incubator.vector.IntVector[1].length); } }""")
        options = ["--add-modules", "jdk.incubator.vector", "--add-exports",
                   "java.base/jdk.internal.misc=ALL-UNNAMED"]
        self.assertEqual(self.assert_as_hotspot(*options, "Inner.java"), "true 1")
        self.assertIn("jdk.incubator.vector.IntVector[]", [site["type"] for site in self.sites(*options, "--source=17", "Inner.java")])

    def test_the_module_path(self) -> None:
        sources = [self.write("shop/module-info.java", "module shop { exports till; }"),
                   self.write("shop/till/Till.java",
                              "package till; public class Till { public static int sum(int[] a) { return a[0]; } }")]
        execute("javac", "-J-XX:TieredStopAtLevel=1", "-d", "modules/shop", *sources, cwd=self.folder, check=True)
        self.write("Use.java", """class Use { public static void main(String[] args) {
            System.out.print(till.Till.sum(new int[] {4})); } }""")
        words = ["-p", "modules", "--add-modules=shop", "Use.java"]
        self.assertEqual(self.escapade("run", *words).stdout, "4")
        self.assertEqual([site["placement"] for site in self.sites(*words)], ["stack"])

    def test_the_programs_options_are_not_the_compilers(self) -> None:
        self.write("Small.java", "class Small { public static void main(String[] args) {} }")
        run = self.escapade("run", "Small.java", env={**ENVIRONMENT, "JAVA_TOOL_OPTIONS": "-Xmx2m -Xlog:gc:gc.log"})
        self.assertEqual(run.stderr.count("Picked up"), 1)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["Small.java", "gc.log"])
