"""The JDK's compiler and JUnit 4 do in Escapade what they do on HotSpot."""

import re

from harness import ROOT, CommandTest, compiled, execute

JUNIT = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar"
SUITE = """
import static org.junit.Assert.*;
import org.junit.*;

public class Suite {
    @Before public void prepare() { System.out.print("[before]"); }
    @Test public void passes() { assertTrue(true); }
    @Test public void fails() { assertEquals("escape", "escapade"); }
    @Test public void throwsUnexpectedly() { java.util.List.of().get(0); }
    @Test(expected = ArithmeticException.class) public void divides() { Math.floorDiv(1, 0); }
    @Test(timeout = 600_000) public void runsInAnotherThread() { assertArrayEquals(new int[] {1}, new int[] {2}); }
    @Ignore @Test public void ignored() { fail(); }
}
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class ToolsTest(CommandTest):
    def test_javac_writes_the_same_bytes(self):
        sources = sorted((ROOT / "tests" / "programs" / "cases").glob("*.java"))
        self.escapade("run", "com.sun.tools.javac.Main", "-g", "-proc:none", "-d", "out", *sources)
        written = contents(self.folder / "out")
        self.assertGreater(len(written), len(sources))
        self.assertEqual(written, contents(compiled(sources)))

    def test_junit_reports_failures(self):
        classes = compiled([self.write("Suite.java", SUITE)], JUNIT)
        program = ["-cp", f"{classes}:{JUNIT}", "org.junit.runner.JUnitCore", "Suite"]
        expected = re.sub("Time: .*", "", execute("java", *program).stdout)
        self.assertIn("Tests run: 5,  Failures: 3", expected)
        for options in ([], ["--escape=optimistic", "--check"]):
            with self.subTest(options=options):
                report = self.escapade("run", *options, *program, status=1).stdout
                self.assertEqual(re.sub("Time: .*", "", report), expected)
