"""escapade disasm. scripts/javap-agreement compares all of java.base; this takes a sample."""

import random
import re

from bytecode.classfiles import ClassWriter
from bytecode.javap import differences, module_classes
from bytecode.mutants import FIXTURES, compile_old
from commands.harness import CommandTest, compiled

SOURCE = """
public class Sites {
    static Object shared;
    static int kept() { int[] pair = {1, 2}; return pair[0]; }
    static void published() { shared = new Object(); }
    static Sites returned() { return new Sites(); }
}
"""


class DisasmTest(CommandTest):
    def sites(self, *options):
        classes = compiled([self.write("Sites.java", SOURCE)])
        return self.escapade("disasm", *options, classes).stdout

    def test_a_sample_of_java_base_reads_as_in_javap(self):
        names = ["java.lang.String", "java.lang.Math", "java.lang.invoke.Invokers$Holder"]
        names += random.Random(1).sample(module_classes("java.base"), 100)
        line_count, found = differences(names, "intra")
        self.assertEqual(found, [])
        self.assertGreater(line_count, 30000)

    def test_subroutines_and_wide_instructions_read_as_in_javap(self):
        wide = "".join(f"long a{i} = {i};" for i in range(130)) + "int n = 0; n += 1000; return n + a129;"
        classes = compiled([self.write("Wide.java", f"class Wide {{ long m() {{ {wide} }} }}")])
        self.assertEqual(differences([compile_old(self.folder), classes / "Wide.class"], "inter")[1], [])

    def test_modules_and_type_annotations_read_as_in_javap(self):
        service = self.write("a/b/Task.java", "package a.b; public class Task extends Thread {}")
        clauses = "requires static transitive java.sql; exports a.b; opens a.b to java.sql, java.xml; uses Runnable;"
        info = self.write("module-info.java", f"module m.n {{ {clauses} provides Runnable with a.b.Task; }}")
        annotated = compiled([FIXTURES / "Annotated.java"]) / "Annotated.class"
        self.assertEqual(differences([compiled([info, service]) / "module-info.class", annotated], "off")[1], [])

    def test_each_allocation_has_its_verdict(self):
        verdicts = re.findall(r"\d+: (new\w*) .*=> (\w+): (.*)", self.sites())
        self.assertEqual([row[:2] for row in verdicts], [("newarray", "stack"), ("new", "heap"), ("new", "caller")])
        self.assertIn("Sites.shared", verdicts[1][2])

    def test_the_mode_decides_the_verdicts(self):
        self.assertEqual(re.findall(r"=> (\w+)", self.sites("--escape=intra")), ["stack", "heap", "heap"])
        self.assertNotIn("=>", self.sites("--escape=off"))

    def test_a_nested_class_is_named_as_in_source(self):
        self.assertIn("interface java.util.Map$Entry<", self.escapade("disasm", "java.util.Map.Entry").stdout)
        self.assert_refused("class java.util.Map.Absent not found", "disasm", "java.util.Map.Absent")

    def test_method_filter(self):
        self.assertEqual(re.findall(r"(\w+)\(\);", self.sites("--method=Sites.k*")), ["kept"])
        self.assert_refused("no method matches", "disasm", "--method=none", "java.lang.Object")

    def test_an_invalid_class_is_listed_and_named(self):
        ClassWriter().add_method("m:()V", "new T, iadd, return").save(self.folder)
        finished = self.escapade("disasm", "T.class", status=2)
        self.assertIn("3: iadd", finished.stdout)
        self.assertNotIn("=>", finished.stdout)
        self.assertIn("T.class: T.m()V at offset 3", finished.stderr)

    def test_control_characters_do_not_reach_the_terminal(self):
        ClassWriter().add_method("a\x1b\x07é:()V", "return").save(self.folder)
        listing = self.escapade("disasm", "T.class").stdout
        self.assertIn(r"void a\u001b\u0007é();", listing)
        self.assertNotIn("\x1b", listing)
