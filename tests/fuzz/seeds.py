"""Writes the first inputs of a fuzz target into a folder: seeds.py TARGET FOLDER."""

import itertools
import struct
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bytecode.classfiles import ClassWriter, u2  # noqa: E402
from commands.harness import DATA, ROOT, compiled  # noqa: E402


def old_class() -> bytes:
    source = "a: new T, dup, invokespecial T.<init>:()V, astore_0, b: jsr s, return, "
    source += "h: astore_1, jsr s, aload_1, athrow, s: astore_2, ret 2"
    return bytes(ClassWriter().add_method("m:()V", source, handlers=["a b h"]))


def classes() -> list[bytes]:
    sources = [*sorted((DATA / "examples").glob("*.java")), DATA / "patterns" / "Patterns.java"]
    sources += sorted((ROOT / "tests" / "bytecode").glob("*.java"))
    current = [path.read_bytes() for path in sorted(compiled(sources).rglob("*.class"))]
    versions = [u2(0, 55), u2(1, 55), u2(2, 49), u2(3, 49)]  # class_fuzzer.c gives the minor version a meaning
    return [old_class(), *current, *(data[:4] + version + data[8:] for data in current for version in versions)]


def name_hash(name: str) -> int:
    value = 0x01000193
    for byte in name.encode():
        value = (value * 0x01000193 ^ byte) & 0xFFFFFFFF
    return value & 0x7FFFFFFF


def image() -> bytes:
    """A lib/modules with the class p.T in the module m. Its table is long enough to have no collisions."""
    strings = b"\0m\0p\0T\0class\0packages\0module-info\0"
    resources = {
        "/m/p/T.class": (("m", "p", "T", "class"), old_class()),
        "/m/module-info.class": (("m", "", "module-info", "class"), b""),
        "/packages/p": (("packages", "", "p", ""), struct.pack("<II", 0, 1)),
    }
    length = next(n for n in itertools.count(3) if len({name_hash(name) % n for name in resources}) == 3)
    redirects, offsets, locations, contents = [0] * length, [0] * length, b"\0", b""
    for index, (name, (parts, content)) in enumerate(resources.items()):
        redirects[name_hash(name) % length], offsets[index] = ~index, len(locations)
        values = [strings.find(f"\0{part}\0".encode()) + 1 for part in parts] + [len(contents), 0, len(content)]
        locations += b"".join(struct.pack(">BH", kind << 3 | 1, value) for kind, value in enumerate(values, 1)) + b"\0"
        contents += content
    header = struct.pack("<7I", 0xCAFEDADA, 0x10000, 0, len(resources), length, len(locations), len(strings))
    return header + struct.pack(f"<{2 * length}i", *redirects, *offsets) + locations + strings + contents


def descriptors() -> list[bytes]:
    return [b"[[Ljava/lang/String;", b"(IJ[DLa/B;)V", b"a/b/C$1", b"Class-Path: file:a%20b\r\n .jar\r\n\r\nName: x\r\n"]


if __name__ == "__main__":
    target, folder = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate({"class": classes, "jimage": lambda: [image()], "descriptor": descriptors}[target]()):
        Path(folder, f"seed-{number}").write_bytes(seed)
