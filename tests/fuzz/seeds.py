"""Writes the first inputs of a fuzz target into a folder: seeds.py TARGET FOLDER."""

import itertools
import struct
import sys
import zlib
from collections.abc import Callable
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


STRINGS = b"\0m\0p\0T\0class\0packages\0module-info\0zip\0compact-cp\0Code\0(L;)V\0"


def string(text: str) -> int:
    return STRINGS.find(f"\0{text}\0".encode()) + 1


def layer(method: str, stored: bytes, size: int) -> bytes:
    return struct.pack("<IQQIIB", 0xCAFEFAFA, len(stored), size, string(method), 0, 1) + stored


def zipped(content: bytes) -> bytes:
    return layer("zip", zlib.compress(content), len(content))


def shared(content: bytes) -> bytes:
    """With one text and one descriptor of its constant pool taken from the image's strings."""
    descriptor = bytes([25, 0xC0, string("(L;)V"), 0xA2, 0xA0 | string("p"), 0xA0 | string("T")])
    stored = content.replace(b"\1\0\4Code", b"\x17" + struct.pack(">I", string("Code")))
    return layer("compact-cp", stored.replace(b"\1\0\x08(Lp/T;)V", descriptor), len(content))


def image(*compressions: Callable[[bytes], bytes]) -> bytes:
    """A lib/modules with the class p.T in the module m. Its table is long enough to have no collisions."""
    whole = stored = bytes(ClassWriter().add_method("m:(Lp/T;)V", "return")) if compressions else old_class()
    for compress in compressions:
        stored = compress(stored)
    resources = {
        "/m/p/T.class": (("m", "p", "T", "class"), stored),
        "/m/module-info.class": (("m", "", "module-info", "class"), b""),
        "/packages/p": (("packages", "", "p", ""), struct.pack("<II", 0, 1)),
    }
    length = next(n for n in itertools.count(3) if len({name_hash(name) % n for name in resources}) == 3)
    redirects, offsets, locations, contents = [0] * length, [0] * length, b"\0", b""
    for index, (name, (parts, content)) in enumerate(resources.items()):
        redirects[name_hash(name) % length], offsets[index] = ~index, len(locations)
        sizes = [len(content), len(whole)] if compressions and content is stored else [0, len(content)]
        values = [*map(string, parts), len(contents), *sizes]
        locations += b"".join(struct.pack(">BH", kind << 3 | 1, value) for kind, value in enumerate(values, 1)) + b"\0"
        contents += content
    header = struct.pack("<7I", 0xCAFEDADA, 0x10000, 0, len(resources), length, len(locations), len(STRINGS))
    return header + struct.pack(f"<{2 * length}i", *redirects, *offsets) + locations + STRINGS + contents


def images() -> list[bytes]:
    return [image(), image(zipped), image(shared), image(shared, zipped)]


def sources() -> list[bytes]:
    return [path.read_bytes() for path in sorted((DATA / "examples").glob("*.java"))]


def descriptors() -> list[bytes]:
    return [b"[[Ljava/lang/String;", b"(IJ[DLa/B;)V", b"a/b/C$1", b"Class-Path: file:a%20b\r\n .jar\r\n\r\nName: x\r\n"]


def results() -> list[bytes]:
    return [b'{"schema": 1, "runs": [{"heap": {"bytes": 8}, "sites": []}, 2.5], "jdk": "17"}', b'{"runs": 1}', b"[1]"]


def verdicts() -> list[bytes]:
    site = b'{"class": "a.Main", "method": "run", "descriptor": "(I)V", "bci": 0, "placement": "caller"}'
    return [b'{"sites": [%s]}' % site, b"a/Main.run(I)V [0, 12]\r\na/Main.<init>()V null\n"]


def logs() -> list[bytes]:
    tags = ["make_not_entrant compile_id='1'/", "task compile_id='2' osr_bci='3'", "type id='1' name='void'/",
            "klass id='2' name='a.B'/", "method id='3' holder='2' name='&lt;init&gt;' return='1' arguments='2 2' bytes='9'/",
            "parse method='3'", "bc code='184' bci='0'/", "call method='3' count='5' virtual='1' receiver='2'/",
            "inline_fail reason='too big'/", "parse method='3'", "bc code='153' bci='1'/", "branch taken='0' not_taken='4'/",
            "uncommon_trap comment='taken never'/", "/parse", "/parse", "late_inline method='3'", "jvms bci='1' method='3'/",
            "jvms bci='0' method='3'/", "/late_inline", "parse method='3'", "/parse", "eliminate_allocation type='2'",
            "jvms bci='0' method='3'/", "/eliminate_allocation", "task_done success='1'/"]
    return ["".join(f"<{tag}>\n" for tag in tags).encode()]


if __name__ == "__main__":
    target, folder = sys.argv[1:]
    Path(folder).mkdir(parents=True, exist_ok=True)
    seeds = {"class": classes, "jimage": images, "descriptor": descriptors, "source": sources, "results": results,
             "verdicts": verdicts, "log": logs}
    for number, seed in enumerate(seeds[target]()):
        Path(folder, f"seed-{number}").write_bytes(seed)
