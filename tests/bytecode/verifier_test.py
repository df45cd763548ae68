"""The verifier. scripts/verifier-agreement compares it with HotSpot's at length; this takes samples."""

import json

from bytecode.classfiles import NEW_OBJECT, ClassWriter, u2
from bytecode.mutants import compare, compile_old, corpus_jar, link_on_hotspot, verify_files
from commands.harness import CommandTest

SUPER = "invokespecial java/lang/Object.<init>:()V"
LENGTH = "invokevirtual java/lang/String.length:()I"


def method(source, signature="m:()V", version=49, **settings):
    return ClassWriter(version=version).add_method(signature, source, **settings)


# Each is tried as version 49, which is verified by inference, and as version 61, which is checked.
STRAIGHT = [
    ("ok", f"{NEW_OBJECT}, pop, return", {}),
    ("ok", f"aload_0, {SUPER}, return", {"signature": "<init>:()V", "access": 1}),
    ("ok", f"{NEW_OBJECT}, areturn", {"signature": "m:()Ljava/lang/Runnable;"}),
    ("VerifyError", "pop, return", {}),
    ("VerifyError", "iconst_0, iconst_0, return", {"stack": 1}),
    ("VerifyError", "nop", {}),
    ("VerifyError", "iconst_0, areturn", {"signature": "m:()Ljava/lang/Object;"}),
    ("VerifyError", "aconst_null, istore_0, return", {}),
    ("VerifyError", "aload_0, pop, return", {}),
    ("VerifyError", "iconst_0, istore 8, return", {}),
    ("VerifyError", "lconst_0, lstore_0, iconst_0, istore_1, lload_0, return", {}),
    ("VerifyError", "lconst_0, pop, return", {}),
    ("VerifyError", f"{NEW_OBJECT}, {LENGTH}, return", {}),
    ("VerifyError", f"{NEW_OBJECT}, athrow", {}),
    ("VerifyError", f"{NEW_OBJECT}, arraylength, return", {}),
    ("VerifyError", "iconst_1, newarray 10, iconst_0, aaload, return", {}),
    ("VerifyError", "new java/lang/Object, putstatic T.f:Ljava/lang/Object;, return", {}),
    ("VerifyError", f"new java/lang/String, {SUPER}, return", {}),
    ("VerifyError", f"{NEW_OBJECT}, {SUPER}, return", {}),
    ("VerifyError", "return", {"signature": "<init>:()V", "access": 1}),
    ("VerifyError", "ldc_w text, invokevirtual java/lang/Object.clone:()Ljava/lang/Object;, return", {}),
    ("ClassFormatError", "return", {"signature": "m:(JJ)V", "slots": 3}),
    ("ClassFormatError", "return", {"signature": "m:(V)V"}),
    ("ClassFormatError", "return", {"access": 0x3}),
]
BRANCHING = [
    ("ok", method("jsr s, jsr s, return, s: astore_0, ret 0")),
    ("ok", method("goto a, a: return", version=50)),
    ("ok", method("goto a, a: return", version=61, stack_map=u2(1) + b"\3")),
    ("VerifyError", method("goto a, a: return", version=61)),
    ("VerifyError", method("iconst_0, goto a, a: return", version=61, stack_map=u2(1) + b"\4")),
    ("VerifyError", method("jsr s, return, s: astore_0, ret 0", version=51)),
    ("VerifyError", method("jsr s, return, s: astore_0, jsr s, ret 0")),
    ("VerifyError", method("jsr s, return, s: astore_0, aload_0, pop, ret 0")),
    ("VerifyError", method("iconst_0, istore_0, ret 0")),
    ("VerifyError", method("a: iconst_0, goto a")),
    ("VerifyError", method(f"iconst_0, ifeq a, ldc_w text, goto b, a: {NEW_OBJECT}, b: {LENGTH}, return")),
    ("VerifyError", method("a: nop, b: return, h: return", handlers=["a b h java/lang/String"])),
]


class VerifierTest(CommandTest):
    def test_each_rule_gives_the_error_that_hotspot_does(self):
        cases = [(error, method(code, version=v, **rest)) for error, code, rest in STRAIGHT for v in (49, 61)]
        cases += BRANCHING
        files = [self.folder / f"case-{number}.class" for number in range(len(cases))]
        for file, (_, writer) in zip(files, cases):
            file.write_bytes(bytes(writer))
        expected = [error for error, _ in cases]
        hotspot = link_on_hotspot([(file, self.folder) for file in files])
        self.assertEqual([answer.split()[0] for answer in hotspot], expected)
        self.assertEqual([answer.split()[0] for answer in verify_files(files, self.folder)], expected)

    def test_mutants_get_hotspots_verdict(self):
        libraries = [corpus_jar("gson"), corpus_jar("jlex"), compile_old(self.folder / "old").parent]
        for number, library in enumerate(libraries):
            outcomes = compare(library, 120, 1, self.folder / str(number))
            self.assertEqual([outcome for outcome in outcomes if not outcome.agrees()], [])
            self.assertGreater(sum(outcome.hotspot == "ok" for outcome in outcomes), 5)
            self.assertGreater(sum(outcome.hotspot != "ok" for outcome in outcomes), 50)

    def test_real_classes_are_accepted(self):
        for library, least in ("java.base", 6000), (corpus_jar("ecj"), 700), (corpus_jar("guava"), 1900):
            self.assertGreater(int(self.escapade("verify", library).stdout.split()[0]), least)

    def test_analyze_names_invalid_classes_and_goes_on(self):
        for name, source in ("A", "iadd, return"), ("B", "return"), ("C", f"{NEW_OBJECT}, pop, return"):
            content = bytes(ClassWriter(name).add_method("m:()V", source))
            (self.folder / f"{name}.class").write_bytes(content[:-3] if name == "B" else content)
        finished = self.escapade("analyze", "--json", ".", status=2)
        self.assertIn("A.class: A.m()V at offset 0: operand stack underflow", finished.stderr)
        self.assertIn("B.class: truncated class file", finished.stderr)
        sites = json.loads(finished.stdout)["sites"]
        self.assertEqual([(site["class"], site["placement"]) for site in sites], [("C", "stack")])
