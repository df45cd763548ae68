"""Random bytecode computes, throws and reports its stack as on HotSpot.

For a longer search set INSTRUCTIONS_SEED. To look into a difference, give Subject a third argument.
"""

import os
import sys
from pathlib import Path

from harness import ROOT, CommandTest, compiled, execute

sys.path.append(str(ROOT / "tests"))
from bytecode.classfiles import ClassWriter  # noqa: E402
from bytecode.random_code import random_classes  # noqa: E402

SEED = int(os.environ.get("INSTRUCTIONS_SEED", "1"))


class InstructionsTest(CommandTest):
    def assert_as_hotspot(self, count, rounds, settings, is_huge=False):
        for index in range(count):
            for writer in random_classes(SEED, index, is_huge):
                (self.folder / f"{writer.name}.class").write_bytes(bytes(writer))
        driver = compiled([Path(__file__).parent / "instructions" / "Subject.java"])
        program = ["-cp", f"{driver}:{self.folder}", "Subject", str(count), str(rounds)]
        expected = execute("java", "-Xint", *program)
        self.assertEqual((expected.returncode, len(expected.stdout.splitlines())), (0, count), expected.stderr)
        for options in settings:
            with self.subTest(options):
                self.assertEqual(self.escapade("run", *options.split(), *program).stdout, expected.stdout)

    def test_many_methods(self):
        self.assert_as_hotspot(120, 12, ["--escape=off --gc-stress=211 -Xmn256k", "--escape=inter --check"])

    def test_hot_methods(self):
        self.assert_as_hotspot(10, 600, ["--escape=off", "--escape=optimistic --check"])

    def test_compiled_methods(self):
        self.assert_as_hotspot(60, 60, ["--escape=off --compile-after=4 -Xmn256k", "--escape=optimistic --compile-after=8",
                                        "--escape=inter --check --compile-after=2 --exit-stress=211"])

    def test_a_hot_loop_with_two_ways_in(self):
        loop = ("iconst_0, istore_1, iload_0, iconst_1, iand, ifne odd, "
                "even: iload_1, iload_0, iadd, istore_1, iload_0, iconst_1, isub, istore_0, "
                "odd: iload_1, iconst_3, imul, istore_1, iload_0, ifgt even, iload_1, ireturn")
        main = ("iconst_0, istore_1, iconst_0, istore_2, again: iload_2, iload_1, bipush 63, iand, "
                "invokestatic Main.loop:(I)I, ixor, iconst_5, imul, istore_2, iload_1, iconst_1, iadd, dup, istore_1, "
                "sipush 30000, if_icmplt again, getstatic java/lang/System.out:Ljava/io/PrintStream;, iload_2, "
                "invokevirtual java/io/PrintStream.println:(I)V, return")
        ClassWriter("Main").add_method("loop:(I)I", loop).add_method("main:([Ljava/lang/String;)V", main).save(self.folder)
        expected = execute("java", "-cp", self.folder, "Main", check=True).stdout
        self.assertEqual(self.escapade("run", "--check", "Main").stdout, expected)

    def test_methods_near_the_size_limit(self):
        self.assert_as_hotspot(2, 6, ["--escape=off", "--escape=inter --check"], is_huge=True)
