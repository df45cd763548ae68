"""Writes and rewrites class files, for code that no compiler would produce."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from commands.harness import ROOT

OPCODE_ROWS = re.findall(r"X\((\w+), 0x(\w\w), (\w+),", (ROOT / "analysis/classfile/opcodes.h").read_text())
OPCODES = {name.lower(): int(code, 16) for name, code, _ in OPCODE_ROWS}
LENGTHS = {int(code, 16): int(length) for _, code, length in OPCODE_ROWS if length.isdigit()}
BRANCHES = {code for name, code in OPCODES.items() if name.startswith("if") or name in ("goto", "jsr")}
UTF8, INTEGER, FLOAT, LONG, DOUBLE, CLASS, STRING, FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE = 1, *range(3, 13)
PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, SYNCHRONIZED, ABSTRACT = 0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x400
NEW_OBJECT = "new java/lang/Object, dup, invokespecial java/lang/Object.<init>:()V"


def u2(*values: int) -> bytes:
    return b"".join(struct.pack(">H", value & 0xFFFF) for value in values)


def table(items: Sequence[bytes]) -> bytes:
    return u2(len(items)) + b"".join(items)


@dataclass
class ClassWriter:
    name: str = "T"
    version: int = 49
    superclass: str = "java/lang/Object"
    access: int = 0x21
    interfaces: Sequence[str] = ()
    constants: dict[bytes, int] = field(default_factory=dict)
    next_index: int = 1
    fields: list[bytes] = field(default_factory=list)
    methods: list[bytes] = field(default_factory=list)
    attributes: list[bytes] = field(default_factory=list)

    def constant(self, tag: int, body: bytes) -> int:
        index = self.constants.setdefault(bytes([tag]) + body, self.next_index)
        if index == self.next_index:
            self.next_index += 2 if tag in (LONG, DOUBLE) else 1
        return index

    def text(self, text: str) -> int:
        return self.constant(UTF8, u2(len(text.encode())) + text.encode())

    def type(self, name: str) -> int:
        return self.constant(CLASS, u2(self.text(name)))

    def member(self, tag: int, reference: str) -> int:
        """`reference` reads Class.name:descriptor."""
        holder, name, descriptor = re.split("[.:]", reference)
        name_and_type = self.constant(NAME_AND_TYPE, u2(self.text(name), self.text(descriptor)))
        return self.constant(tag, u2(self.type(holder), name_and_type))

    def attribute(self, name: str, body: bytes) -> bytes:
        return u2(self.text(name)) + struct.pack(">I", len(body)) + body

    def operand(self, mnemonic: str, word: str) -> int:
        if re.fullmatch(r"-?\d+", word):
            return int(word)
        if mnemonic == "ldc_w":
            return self.constant(STRING, u2(self.text(word)))
        if ":" in word:
            return self.member(METHOD if "(" in word else FIELD, word)
        return self.type(word)

    def assemble(self, source: str) -> tuple[bytes, dict[str, int]]:
        """Instructions have at most one operand and are separated by commas. `name:` in front of one is a label."""
        statements, labels, offset = [], {}, 0
        for words in map(str.split, source.split(",")):
            if words[0].endswith(":"):
                labels[words.pop(0)[:-1]] = offset
            statements.append((offset, words))
            offset += LENGTHS[OPCODES[words[0]]]
        code = bytearray()
        for offset, (mnemonic, *operands) in statements:
            opcode = OPCODES[mnemonic]
            code.append(opcode)
            if mnemonic == "invokeinterface":  # of a method without parameters
                code += u2(self.member(INTERFACE_METHOD, operands.pop()), 0x100)
            for word in operands:
                value = labels[word] - offset if opcode in BRANCHES else self.operand(mnemonic, word)
                code += u2(value)[3 - LENGTHS[opcode] :]
        return bytes(code), labels

    def add_field(self, name: str, descriptor: str, access: int = 0) -> "ClassWriter":
        self.fields.append(u2(access, self.text(name), self.text(descriptor), 0))
        return self

    def add_method(
        self,
        signature: str,
        source: str,
        access: int = PUBLIC | STATIC,
        stack: int = 8,
        slots: int = 8,
        handlers: Sequence[str] = (),
        stack_map: bytes | None = None,
    ) -> "ClassWriter":
        """`signature` reads name:descriptor, and a handler is three labels and then, optionally, a class."""
        code, labels = self.assemble(source)
        rows = [
            u2(labels[start], labels[end], labels[target], self.type(caught[0]) if caught else 0)
            for start, end, target, *caught in map(str.split, handlers)
        ]
        maps = [] if stack_map is None else [self.attribute("StackMapTable", stack_map)]
        body = u2(stack, slots) + struct.pack(">I", len(code)) + code + table(rows) + table(maps)
        name, descriptor = signature.split(":")
        self.methods.append(u2(access, self.text(name), self.text(descriptor)) + table([self.attribute("Code", body)]))
        return self

    def save(self, folder: Path) -> Path:
        path = folder / f"{self.name}.class"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(self))
        return path

    def __bytes__(self) -> bytes:
        ancestry = u2(self.access, self.type(self.name), self.type(self.superclass))
        ancestry += table([u2(self.type(name)) for name in self.interfaces])
        pool = u2(self.next_index) + b"".join(self.constants)
        members = table(self.fields) + table(self.methods) + table(self.attributes)
        return b"\xca\xfe\xba\xbe" + u2(0, self.version) + pool + ancestry + members


@dataclass
class Body:
    """Where the parts of a Code attribute lie in its class file."""

    limits: int  # max_stack, then max_locals
    code: range
    handlers: range
    stack_map: range


class ClassLayout:
    """Finds the constants' tags and the method bodies of a valid class file."""

    def __init__(self, data: bytes) -> None:
        self.data, self.position = data, 8
        self.tags: dict[int, int] = {}
        self.texts: dict[int, bytes] = {}
        self.read_constants()
        self.constants_end = self.position
        self.skip(6)
        self.skip(2 * self.number(2))
        members = [self.read_member() for _ in range(2) for _ in range(self.number(2))]
        self.bodies = [self.read_body(member[b"Code"].start) for member in members if b"Code" in member]

    def skip(self, length: int) -> range:
        self.position += length
        return range(self.position - length, self.position)

    def number(self, length: int) -> int:
        return int.from_bytes(self.data[self.skip(length).start : self.position], "big")

    def read_constants(self) -> None:
        sizes = {LONG: 8, DOUBLE: 8, CLASS: 2, STRING: 2, 15: 3, 16: 2, 19: 2, 20: 2}
        index, count = 1, self.number(2)
        while index < count:
            tag = self.tags[index] = self.number(1)
            span = self.skip(self.number(2) if tag == UTF8 else sizes.get(tag, 4))
            self.texts[index] = self.data[span.start : span.stop]
            index += 2 if tag in (LONG, DOUBLE) else 1

    def read_attributes(self) -> dict[bytes, range]:
        return {self.texts[self.number(2)]: self.skip(self.number(4)) for _ in range(self.number(2))}

    def read_member(self) -> dict[bytes, range]:
        self.skip(6)
        return self.read_attributes()

    def read_body(self, start: int) -> Body:
        self.position = start + 4
        code = self.skip(self.number(4))
        handlers = self.skip(8 * self.number(2))
        return Body(start, code, handlers, self.read_attributes().get(b"StackMapTable", range(0)))

    def instructions(self, body: Body) -> list[int]:
        """The position of each instruction in the file."""
        starts, self.position = [], body.code.start
        while self.position < body.code.stop:
            starts.append(self.position)
            opcode = self.number(1)
            if opcode == OPCODES["wide"]:
                self.skip(4 if self.number(1) == OPCODES["iinc"] else 2)
            elif opcode in LENGTHS:
                self.skip(LENGTHS[opcode] - 1)
            else:
                self.skip((body.code.start - self.position) % 4 + 4)
                first = self.number(4)
                self.skip(4 * ((self.number(4) - first + 1) % 2**32) if opcode == OPCODES["tableswitch"] else 8 * first)
        return starts
