"""`run` throws the specification's errors for classes that do not fit together, as HotSpot does."""

import random
from pathlib import Path

from bytecode.classfiles import ABSTRACT, FINAL, PRIVATE, PROTECTED, PUBLIC, STATIC, ClassWriter, u2
from commands.harness import CommandTest, class_version, compiled, execute

INTERFACE = 0x200 | PUBLIC | ABSTRACT
CHANGED, DENIED = "IncompatibleClassChangeError", "IllegalAccessError"


def new(name):
    return f"new {name}, dup, invokespecial {name}.<init>:()V"


def concrete(name, superclass="java/lang/Object", **settings):
    writer = ClassWriter(name, 52, superclass, **settings)
    return writer.add_method("<init>:()V", f"aload_0, invokespecial {superclass}.<init>:()V, return", PUBLIC)


def interface(name):
    return ClassWriter(name, 52, access=INTERFACE)


def library():
    base = concrete("lib/Base").add_field("own", "I", PUBLIC).add_field("shared", "I", PUBLIC | STATIC)
    base.add_field("secret", "I", PRIVATE | STATIC).add_field("fixed", "I", PUBLIC | STATIC | FINAL)
    for name, access in ("own", PUBLIC), ("last", PUBLIC | FINAL), ("shared", PUBLIC | STATIC), ("local", STATIC):
        base.add_method(f"{name}:()V", "return", access)
    base.add_method("secret:()V", "return", PRIVATE | STATIC).add_method("heirs:()V", "return", PROTECTED | STATIC)
    sealed = concrete("lib/Sealed")
    sealed.version, sealed.attributes = 61, [sealed.attribute("PermittedSubclasses", u2(1, sealed.type("lib/Other")))]
    return [
        base,
        sealed,
        concrete("lib/Final", access=PUBLIC | FINAL),
        concrete("lib/Hidden", access=0),
        concrete("lib/Abstract", access=PUBLIC | ABSTRACT),
        concrete("lib/Idle", interfaces=["java/lang/Runnable"]),
        concrete("lib/Shy", interfaces=["java/lang/Runnable"]).add_method("run:()V", "return", 0),
        interface("lib/Left").add_method("run:()V", "return", PUBLIC),
        interface("lib/Right").add_method("run:()V", "return", PUBLIC),
        concrete("lib/Torn", interfaces=["lib/Left", "lib/Right"]),
        concrete("lib/Hen", "lib/Egg"),
        concrete("lib/Egg", "lib/Hen"),
        concrete("lib/Invalid").add_method("never:()V", "iadd, return"),
    ]


RUN = "invokeinterface java/lang/Runnable.run:()V"
CODE = {
    "Fine": ("ok", f"{new('lib/Base')}, invokevirtual lib/Base.own:()V"),
    "Underflow": ("VerifyError", "pop"),
    "InvalidCallee": ("VerifyError", new("lib/Invalid")),
    "NoClass": ("NoClassDefFoundError", "new lib/Absent"),
    "NoField": ("NoSuchFieldError", "getstatic lib/Base.shared:J"),
    "NoMethod": ("NoSuchMethodError", "invokestatic lib/Base.absent:()V"),
    "InstanceField": (CHANGED, "getstatic lib/Base.own:I"),
    "StaticField": (CHANGED, f"{new('lib/Base')}, getfield lib/Base.shared:I"),
    "InstanceMethod": (CHANGED, "invokestatic lib/Base.own:()V"),
    "StaticMethod": (CHANGED, f"{new('lib/Base')}, invokevirtual lib/Base.shared:()V"),
    "InterfaceAsClass": (CHANGED, "aconst_null, invokevirtual java/lang/Runnable.run:()V"),
    "ClassAsInterface": (CHANGED, "aconst_null, invokeinterface lib/Base.own:()V"),
    "NotImplemented": (CHANGED, f"{new('lib/Base')}, {RUN}"),
    "TwoDefaults": (CHANGED, f"{new('lib/Torn')}, invokevirtual lib/Torn.run:()V"),
    "NoBody": ("AbstractMethodError", f"{new('lib/Idle')}, {RUN}"),
    "NewAbstract": ("InstantiationError", "new lib/Abstract"),
    "NewInterface": ("InstantiationError", "new lib/Left"),
    "NotPublic": (DENIED, f"{new('lib/Shy')}, {RUN}"),
    "PrivateField": (DENIED, "getstatic lib/Base.secret:I"),
    "FinalField": (DENIED, "iconst_0, putstatic lib/Base.fixed:I"),
    "PrivateMethod": (DENIED, "invokestatic lib/Base.secret:()V"),
    "PackageMethod": (DENIED, "invokestatic lib/Base.local:()V"),
    "ProtectedMethod": (DENIED, "invokestatic lib/Base.heirs:()V"),
    "PackageClass": (DENIED, "new lib/Hidden"),
    "PackageElement": (DENIED, "iconst_0, anewarray [Llib/Hidden;"),
    "NotExported": (DENIED, "invokestatic jdk/internal/misc/Unsafe.getUnsafe:()Ljdk/internal/misc/Unsafe;"),
}
DECLARATIONS = [
    (CHANGED, concrete("FinalSuper", "lib/Final")),
    (CHANGED, concrete("SealedSuper", "lib/Sealed")),
    (CHANGED, concrete("InterfaceSuper", "lib/Left")),
    (CHANGED, concrete("ClassInterface", interfaces=["lib/Base"])),
    (CHANGED, concrete("FinalOverride", "lib/Base").add_method("last:()V", "return", PUBLIC)),
    (DENIED, concrete("HiddenSuper", "lib/Hidden")),
    ("NoClassDefFoundError", concrete("NoSuper", "lib/Absent")),
    ("VerifyError", concrete("InvalidSuper", "lib/Invalid")),
    ("ClassCircularityError", concrete("Circle", "lib/Hen")),
    ("ClassFormatError", concrete("Twice").add_field("f", "I").add_field("f", "I")),
    ("UnsupportedClassVersionError", ClassWriter("Newer", class_version() + 1)),
]


def lineage(number, rng):
    """Classes that each may declare `int m()`, in few packages. Each one's `call` invokes it on the last class."""
    writers, superclass, confined_to = [], "java/lang/Object", None
    for level in range(rng.randint(3, 6)):
        name = f"{rng.choice('pqr')}/C{number}_{level}"
        writer = concrete(name, superclass)
        writer.version = rng.choice([49, 50, 50, 51, 61])
        if level == 0 or rng.random() < 0.85:
            # HotSpot crashes on some old classes that widen access to a method that they cannot see.
            may_widen = writer.version > 50 or confined_to in (None, name[0])
            access = rng.choice([0, 0, 0, PRIVATE] + [PUBLIC, PROTECTED] * may_widen)
            writer.add_method("m:()I", f"bipush {level}, ireturn", access)
            confined_to = {0: name[0], PRIVATE: name}.get(access)
        writers.append(writer)
        superclass = name
    for writer in writers:
        writer.add_method("call:()I", f"{new(superclass)}, invokevirtual {writer.name}.m:()I, ireturn")
    return writers


class LinkageTest(CommandTest):
    def test_each_fault_has_its_error_every_time(self):
        cases = [(error, concrete(name).add_method("m:()V", f"{code}, return")) for name, (error, code) in CODE.items()]
        cases += [(error, writer.add_method("m:()V", "return")) for error, writer in DECLARATIONS]
        for writer in library() + [writer for _, writer in cases]:
            writer.save(self.folder)
        classes = compiled([Path(__file__).with_name("Attempt.java")])
        program = ["-cp", f"{classes}:{self.folder}", "Attempt", *(writer.name for _, writer in cases)]
        expected = [f"{writer.name} {error} {error}" for error, writer in cases]
        self.assertEqual(execute("java", *program).stdout.splitlines(), expected)
        for options in [], ["--check"]:
            self.assertEqual(self.escapade("run", *options, *program).stdout.splitlines(), expected)

    def test_overriding_across_packages_and_versions_follows_hotspot(self):
        rng = random.Random(1)
        writers = [writer for number in range(400) for writer in lineage(number, rng)]
        for writer in writers:
            writer.save(self.folder)
        classes = compiled([Path(__file__).with_name("Answers.java")])
        program = ["-cp", f"{classes}:{self.folder}", "Answers", *(writer.name.replace("/", ".") for writer in writers)]
        expected = execute("java", *program, cwd=self.folder).stdout.splitlines()
        self.assertEqual(len(expected), len(writers))
        answers = self.escapade("run", "--check", *program).stdout.splitlines()
        self.assertEqual([pair for pair in zip(answers, expected, strict=True) if pair[0] != pair[1]], [])

    def test_an_invalid_main_class_does_not_start(self):
        ClassWriter().add_method("main:([Ljava/lang/String;)V", "aload_0, iconst_0, iadd, return").save(self.folder)
        self.assertRegex(self.escapade("run", "T", status=2).stderr, r"VerifyError: T\.main.* at offset 2")
