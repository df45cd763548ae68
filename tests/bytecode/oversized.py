"""Inputs of extreme size. Each program is a jar whose main class, Main, prints "done"."""

import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from bytecode.classfiles import NEW_OBJECT, ClassWriter, u2

OBJECT = "Ljava/lang/Object;"
PRINT_DONE = (
    "getstatic java/lang/System.out:Ljava/io/PrintStream;, ldc_w done, "
    "invokevirtual java/io/PrintStream.println:(Ljava/lang/String;)V, return"
)
MOST_CODE_BYTES = 65535


def main_class(source: str) -> ClassWriter:
    return ClassWriter("Main").add_method("main:([Ljava/lang/String;)V", f"{source}, {PRINT_DONE}")


def write_jar(path: Path, classes: Iterable[ClassWriter]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as jar:
        for writer in classes:
            jar.writestr(f"{writer.name}.class", bytes(writer))


def many_sites(calls: int = 300) -> Iterator[ClassWriter]:
    """A method of 64 KiB, in which each array is stored in the next."""
    link = "iconst_1, anewarray java/lang/Object, dup, iconst_0, aload_0, aastore, astore_0"
    body = ", ".join([link] * ((MOST_CODE_BYTES - 3) // 9))
    main = main_class(", ".join(["invokestatic Main.big:()V"] * calls))
    yield main.add_method("big:()V", f"aconst_null, astore_0, {body}, return")


def hot_table(length: int = 5400, calls: int = 300) -> Iterator[ClassWriter]:
    """A method that fills a local array with an object from each of its sites, and is called again and again."""
    body = ", ".join(f"dup, sipush {i}, {NEW_OBJECT}, aastore" for i in range(length))
    main = main_class(", ".join(["invokestatic Main.big:()V"] * calls))
    yield main.add_method("big:()V", f"sipush {length}, anewarray java/lang/Object, {body}, return")


def many_branches() -> Iterator[ClassWriter]:
    """A method of 64 KiB of small loops, each of which allocates and moves references among 200 locals."""
    start = ", ".join(f"aconst_null, astore {slot}" for slot in range(1, 201))
    loops = ", ".join(
        f"top{i}: aload {1 + i * 7 % 200}, astore {1 + i * 3 % 200}, {NEW_OBJECT}, astore {1 + i % 200}, "
        f"iload_0, ifne top{max(i - 1, 0)}"
        for i in range((MOST_CODE_BYTES - 601) // 17)
    )
    main = main_class("iconst_0, invokestatic Main.big:(I)V")
    yield main.add_method("big:(I)V", f"{start}, {loops}, return", slots=201)


def call_chain(depth: int = 10_000) -> Iterator[ClassWriter]:
    """An object goes down through every method and comes back."""
    main = main_class(f"{NEW_OBJECT}, invokestatic Main.m0:({OBJECT}){OBJECT}, pop")
    for i in range(depth):
        call = f"invokestatic Main.m{i + 1}:({OBJECT}){OBJECT}" if i + 1 < depth else "nop"
        main.add_method(f"m{i}:({OBJECT}){OBJECT}", f"{NEW_OBJECT}, pop, aload_0, {call}, areturn", stack=2, slots=1)
    yield main


def many_classes(count: int = 50_000) -> Iterator[ClassWriter]:
    """Each class overrides one method, and calls it on a new object of another."""
    yield main_class("invokestatic p/C0.use:()V")
    for i in range(count):
        parent, other = "p/C0" if i else "java/lang/Object", f"p/C{(i + 1) % count}"
        writer = ClassWriter(f"p/C{i}", superclass=parent)
        writer.add_method("<init>:()V", f"aload_0, invokespecial {parent}.<init>:()V, return", access=1)
        writer.add_method(f"take:({OBJECT})V", "return", access=1)
        call = f"{NEW_OBJECT}, invokevirtual p/C0.take:({OBJECT})V"
        yield writer.add_method("use:()V", f"new {other}, dup, invokespecial {other}.<init>:()V, {call}, return")


def write_inflating_jar(path: Path, size_mib: int = 4096, stated_bytes: int | None = None) -> None:
    """A jar whose Main.class is that many zeros. A fully flushed block can be repeated, so it is deflated once."""
    zeros, deflater = bytes(2**20), zlib.compressobj(wbits=-zlib.MAX_WBITS)
    data = (deflater.compress(zeros) + deflater.flush(zlib.Z_FULL_FLUSH)) * size_mib + deflater.flush()
    checksum = 0
    for _ in range(size_mib):
        checksum = zlib.crc32(zeros, checksum)
    name, zip64 = b"Main.class", struct.pack("<HHQQ", 1, 16, stated_bytes or size_mib * 2**20, len(data))
    fields = struct.pack("<5HIiiHH", 45, 0, zipfile.ZIP_DEFLATED, 0, 33, checksum, -1, -1, len(name), len(zip64))
    entry = b"PK\3\4" + fields + name + zip64 + data
    directory = b"PK\1\2" + u2(0) + fields + bytes(14) + name + zip64
    path.write_bytes(entry + directory + b"PK\5\6" + struct.pack("<4HIIH", 0, 0, 1, 1, len(directory), len(entry), 0))
