"""Jars and JDK images in the less usual forms that `java` reads."""

import json
import warnings
import zipfile

from harness import CommandTest, Word, compiled, execute, jdk_home


class ArchiveTest(CommandTest):
    def test_the_last_of_duplicate_entries_counts(self) -> None:
        def version(name: str, statement: str) -> bytes:
            source = self.write(f"{name}/Twice.java", f"public class Twice {{ static Object kept; "
                                f'public static void main(String[] a) {{ {statement}; System.out.print("{name}"); }} }}')
            return (compiled([source]) / "Twice.class").read_bytes()

        with warnings.catch_warnings(), zipfile.ZipFile(self.folder / "app.jar", "w") as jar:
            warnings.simplefilter("ignore")
            jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Absent\r\n")
            jar.writestr("Twice.class", version("first", "int[] local = new int[1]"))
            jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Twice\r\n")
            jar.writestr("Twice.class", version("last", "kept = new long[1]"))
        self.assertEqual(execute("java", "-Xint", "-jar", "app.jar", cwd=self.folder).stdout, "last")
        self.assertEqual(self.escapade("run", "-jar", "app.jar").stdout, "last")
        sites = json.loads(self.escapade("analyze", "--json", "app.jar").stdout)["sites"]
        self.assertEqual([site["type"] for site in sites], ["long[]"])

    def test_a_compressed_jdk(self) -> None:
        jlink = jdk_home() / "bin" / "jlink"
        if not (jdk_home() / "jmods").exists() and "run-time image enabled" not in execute(jlink, "--help").stdout:
            self.skipTest("this build of the JDK has nothing for jlink to link")
        classes = compiled([self.write("Uses.java", """public class Uses { public static void main(String[] a) throws Exception {
            int size = new java.util.ArrayList<String>().size();
            System.out.print(size + Object.class.getResourceAsStream("Object.class").readAllBytes().length); } }""")])
        commands: list[list[Word]] = [
            ["run", "-cp", classes, "Uses"], ["analyze", classes], ["disasm", "java.lang.Character"]]
        expected = [self.escapade(*words).stdout for words in commands]
        for level in ("1", "2"):
            with self.subTest(level):
                # Compressing every class would take most of the test's time.
                execute(jlink, "-J-XX:TieredStopAtLevel=1", f"--compress={level}:filter=/java.base/java/**",
                        "--add-modules=java.base", f"--output=jdk{level}", cwd=self.folder, check=True)
                self.assertEqual([self.escapade(command, f"--jdk=jdk{level}", *words).stdout
                                  for command, *words in commands], expected)

        image = self.folder / "jdk2" / "lib" / "modules"
        image.write_bytes(image.read_bytes().replace(b"\0zip\0", b"\0lz5\0"))
        self.assert_refused("compressed by the unknown method 'lz5'", "analyze", "--jdk=jdk2", classes)
