"""Programs that run against classes which changed after they were compiled. Each must fail as it does on HotSpot."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import compiled, escapade, execute

# A case is its library as compiled against, the same library as it is run, and the statements of a user. A library's
# classes are separated by |. The user is in the package above it, and may declare classes after a |.
METHOD = "class A { public void m() {} }"
STATIC_METHOD = "class A { public static void m() {} }"
FIELD = "class A { public int f; }"
STATIC_FIELD = "class A { public static int f; }"
ABSTRACT = "abstract class A { public abstract void m(); }"
DEFAULT = "interface I { default void m() {} }"
EMPTY, INTERFACE = "class A {}", "interface I {}"
SUBCLASS = "new B(); | class B extends A {}"
IMPLEMENTER = "new B(); | class B implements I {}"
CALL_INTERFACE = "I i = new A(); i.m();"
IMPLEMENTED = "interface I { void m(); } | class A implements I { public void m() {} }"
CASES = {
    "class_gone": (EMPTY, "", "new A();"),
    "superclass_gone": (EMPTY, "", SUBCLASS),
    "array_element_gone": (EMPTY, "", "Object o = new A[1][1];"),
    "cast_of_null_needs_no_class": (EMPTY, "", "Object o = null; o = (A) o; Object p = o instanceof A;"),
    "handler_class_gone": ("class A extends Error {}", "", "B.m(); | class B { static void m() {"
                           " try { new Object(); } catch (A a) {} } }"),
    "signature_class_gone": (EMPTY, "", "B.class.getDeclaredMethods(); | class B { void m(A a) {} }"),
    "class_hidden": (EMPTY, "!class A {}", "new A();"),
    "array_of_hidden_class": (EMPTY, "!class A {}", "Object o = A[].class;"),
    "superclass_hidden": (EMPTY, "!class A {}", SUBCLASS),
    "abstract_superclass_hidden": (EMPTY, "!abstract class A {}", SUBCLASS),
    "superinterface_hidden": (INTERFACE, "!interface I {}", IMPLEMENTER),
    "class_now_abstract": (EMPTY, "abstract class A {}", "new A();"),
    "class_now_interface": (EMPTY, "interface A {}", "new A();"),
    "superclass_now_interface": (EMPTY, "interface A {}", SUBCLASS),
    "superclass_now_final": (EMPTY, "final class A {}", SUBCLASS),
    "superclass_now_sealed": (EMPTY, "sealed class A { final class C extends A {} }", SUBCLASS),
    "superclass_now_sealed_in_its_package": ("class A {} | class B extends A {}",
                                             "sealed class A { final class C extends A {} }", "new B();"),
    "interface_now_class": (INTERFACE, "class I {}", IMPLEMENTER),
    "interface_now_sealed": (INTERFACE, "sealed interface I { final class C implements I {} }", IMPLEMENTER),
    "field_gone": (FIELD, EMPTY, "new A().f++;"),
    "field_retyped": (FIELD, "class A { public long f; }", "new A().f++;"),
    "field_now_static": (FIELD, STATIC_FIELD, "new A().f++;"),
    "field_no_longer_static": (STATIC_FIELD, FIELD, "A.f++;"),
    "field_now_private": (FIELD, "class A { private int f; }", "new A().f++;"),
    "field_now_protected": (FIELD, "class A { protected int f; }", "new A().f++;"),
    "field_now_final": (FIELD, "class A { public final int f = 1; }", "new A().f++;"),
    "static_field_now_final": (STATIC_FIELD, "class A { public static final int f = 1; }", "A.f++;"),
    "field_error_precedes_null": (FIELD, EMPTY, "A a = null; a.f++;"),
    "field_moved_up": (STATIC_FIELD, "class S { public static int f; } | class A extends S {"
                       " static { if (true) throw new Error(); } }", "A.f++;"),
    "method_gone": ("class A { public int[] m(String s, long[][] l) { return null; } }", EMPTY,
                    "new A().m(null, null);"),
    "constructor_gone": (EMPTY, "class A { A(int i) {} }", "new A();"),
    "constructor_now_private": (EMPTY, "class A { private A() {} }", "new A();"),
    "method_now_static": (METHOD, STATIC_METHOD, "new A().m();"),
    "method_no_longer_static": (STATIC_METHOD, METHOD, "A.m();"),
    "super_method_now_static": (METHOD, STATIC_METHOD, "new B(); | class B extends A { { super.m(); } }"),
    "method_now_private": (METHOD, "class A { private void m() {} }", "new A().m();"),
    "method_now_package_private": (METHOD, "class A { void m() {} }", "new A().m();"),
    "method_now_protected": (METHOD, "class A { protected void m() {} }", "new A().m();"),
    "method_now_final": (METHOD, "class A { public final void m() {} }",
                         "new B(); | class B extends A { public void m() {} }"),
    "method_now_native": (METHOD, "class A { public native void m(); }", "new A().m();"),
    "package_private_is_not_overridden": (
        "class A { void m() {} public void run() { m(); } }", None,
        "new B().run(); | class B extends A { void m() { throw new Error(); } }"),
    "method_now_abstract": (METHOD, ABSTRACT, "A a = new B(); a.m(); | class B extends A {}"),
    "super_method_now_abstract": (METHOD, ABSTRACT, "new B(); | class B extends A { { super.m(); } }"),
    "method_abstract_again": (METHOD + " | class S extends A {}",
                              METHOD + " | abstract class S extends A { public abstract void m(); }",
                              "A a = new B(); a.m(); | class B extends S {}"),
    "holder_now_interface": (STATIC_METHOD, "interface A { static void m() {} }", "A.m();"),
    "holder_now_class": ("interface A { static void m() {} }", STATIC_METHOD, "A.m();"),
    "interface_method_gone": (IMPLEMENTED, INTERFACE + " | class A implements I {}", CALL_INTERFACE),
    "interface_method_now_static": (IMPLEMENTED, "interface I { static void m() {} } | class A implements I {}",
                                    CALL_INTERFACE),
    "interface_dropped": (IMPLEMENTED, "interface I { void m(); } | " + METHOD, CALL_INTERFACE),
    "default_now_abstract": (DEFAULT, "interface I { void m(); }", "I i = new B(); i.m(); | class B implements I {}"),
    "default_now_abstract_by_class": (DEFAULT, "interface I { void m(); }", "new B().m(); | class B implements I {}"),
    "super_default_now_abstract": (DEFAULT, "interface I { void m(); }",
                                   "new B(); | class B implements I { { I.super.m(); } }"),
    "default_abstract_again": (DEFAULT + " | interface J extends I {}",
                               DEFAULT + " | interface J extends I { void m(); }",
                               "I i = new B(); i.m(); | class B implements J {}"),
    "method_added_beside_a_default": (DEFAULT, "interface I { void m(); default void n() {} }",
                                      "I i = new B(); i.m(); | class B implements I {}"),
    "method_added_beside_a_default_by_class": (DEFAULT, "interface I { void m(); default void n() {} }",
                                               "new B().m(); | class B implements I {}"),
    "defaults_conflict": (DEFAULT + " | interface J {}", DEFAULT + " | interface J { default void m() {} }",
                          "new B().m(); | class B implements I, J {}"),
    "default_beats_abstract": (DEFAULT + " | interface J {}", DEFAULT + " | interface J { void m(); }",
                               "new B().m(); | class B implements J, I {}"),
    "implementation_not_public": (METHOD + " | interface I { void m(); }",
                                  "class A { void m() {} } | interface I { void m(); }",
                                  "I i = new B(); i.m(); | class B extends A implements I {}"),
    "implementation_private": (METHOD + " | interface I { void m(); }",
                               "class A { private void m() {} } | interface I { void m(); }",
                               "I i = new B(); i.m(); | class B extends A implements I {}"),
    "referenced_method_gone": (STATIC_METHOD, EMPTY, "Runnable r = A::m;"),
    "referenced_method_now_private": (STATIC_METHOD, "class A { private static void m() {} }", "Runnable r = A::m;"),
    "nest_host_forgot_member": ("class A { private static int f; public static class N { { f++; } } }",
                                "class A { private static int f; }", "new A.N();"),
}

MAIN = """
public class Main {
    public static void main(String[] cases) throws Exception {
        for (String name : cases) {
            for (int attempt = 0; attempt < 2; attempt++) {
                try {
                    Class.forName(name + ".User").getMethod("run").invoke(null);
                    System.out.println(name + " ran");
                } catch (java.lang.reflect.InvocationTargetException failure) {
                    for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause())
                        System.out.println(name + " " + cause);
                }
            }
        }
    }
}
"""


def write_class(root, package, source):
    path = root.joinpath(*package.split("."), re.search(r"(?:class|interface) (\w+)", source)[1] + ".java")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"package {package}; {source}")


def write_library(root, case, library):
    """Classes are public unless they start with !."""
    for source in filter(None, library.split(" | ")):
        write_class(root, f"{case}.lib", source[1:] if source.startswith("!") else f"public {source}")


class LinkageTest(unittest.TestCase):
    maxDiff = None

    def build(self, folder):
        for case, (before, after, user) in CASES.items():
            write_library(folder / "before", case, before)
            write_library(folder / "after", case, before if after is None else after)
            statements, _, classes = user.partition(" | ")
            write_class(folder / "before", case, f"import {case}.lib.*; public class User {{"
                        f" public static void run() throws Exception {{ {statements} }} }} {classes}")
        (folder / "before" / "Main.java").write_text(MAIN)
        classes = folder / "classes"
        shutil.copytree(compiled(sorted((folder / "before").rglob("*.java"))), classes)
        shutil.copytree(compiled(sorted((folder / "after").rglob("*.java"))), classes, dirs_exist_ok=True)
        for case, (_, after, _) in CASES.items():
            if after == "":
                shutil.rmtree(classes / case / "lib")
        return classes

    def test_errors_are_hotspots(self):
        with tempfile.TemporaryDirectory() as folder:
            program = ["-cp", self.build(Path(folder)), "Main", *CASES]
            expected = execute("java", *program)
            self.assertEqual(expected.returncode, 0, expected.stderr)
            for options in (["--escape=off"], ["--escape=inter", "--check"]):
                with self.subTest(options=options):
                    run = escapade("run", *options, *program)
                    self.assertEqual((run.stdout + run.stderr).splitlines(), expected.stdout.splitlines())
