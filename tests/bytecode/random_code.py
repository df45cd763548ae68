"""Writes random, well-typed version 49 classes, whose driver is commands/instructions/Subject.java.

The code is what a translator finds hard: values stay on the operand stack across branches, stores and calls, jumps
land inside common sequences, nothing is narrowed before a store or a return, and small methods call one another.
"""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from bytecode.classfiles import (DOUBLE, FIELD, FINAL, FLOAT, INTEGER, INTERFACE_METHOD, LONG, METHOD, OPCODES, PRIVATE,
                                 PUBLIC, STATIC, SYNCHRONIZED, ClassWriter, table, u2)

NUMBERS, STORED = "IIIIJFD", "ZBCSIIIJFD"  # repeats are weights; L is the class itself, and [X an array
ELEMENT_PREFIXES = dict(zip("ZBCSIJFD", "bbcsilfd"))
ARRAY_CODES = dict(zip("ZCFDBSIJ", range(4, 12)))
CONDITIONS = ["eq", "ne", "lt", "ge", "gt", "le"]
INTS = [*range(-1, 9), 31, 32, 33, 127, -128, 128, 255, 32767, -32768, 32768, 65535, 65536, 2**31 - 1, -(2**31)]
LONGS = [0, 1, 0, 1, -1, 2, 63, 2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32 - 1, 2**32, 2**63 - 1, -(2**63)]
REALS = [0.0, 1.0, 2.0, -0.0, 0.1, -2.5, 3e9, 1e19, float("nan"), float("inf")]
LEAF_COUNT, MAX_STACK = 12, 120
# The widths of the values that an instruction takes, and which of them it leaves.
SHUFFLES = [
    ("dup", [1], [0, 0]), ("dup2", [2], [0, 0]), ("dup2", [1, 1], [0, 1, 0, 1]), ("swap", [1, 1], [1, 0]),
    ("dup_x1", [1, 1], [1, 0, 1]), ("dup_x2", [2, 1], [1, 0, 1]), ("dup_x2", [1, 1, 1], [2, 0, 1, 2]),
    ("dup2_x1", [1, 2], [1, 0, 1]), ("dup2_x1", [1, 1, 1], [1, 2, 0, 1, 2]), ("dup2_x2", [2, 2], [1, 0, 1]),
    ("dup2_x2", [1, 1, 2], [2, 0, 1, 2]), ("dup2_x2", [2, 1, 1], [1, 2, 0, 1, 2]),
    ("dup2_x2", [1, 1, 1, 1], [2, 3, 0, 1, 2, 3]), ("pop", [1, 1], [0]), ("pop2", [1, 2], [0]),
    ("pop2", [2, 1, 1], [0]),
]


def computed(kind: str) -> str:
    return "I" if kind in "ZBCS" else kind


def prefix(kind: str) -> str:
    return {"I": "i", "J": "l", "F": "f", "D": "d"}.get(computed(kind), "a")


def width(kind: str) -> int:
    return 2 if kind in "JD" else 1


class Assembler:
    """Each instruction's line number is its offset plus one."""

    def __init__(self) -> None:
        self.code = bytearray()
        self.starts: list[int] = []
        self.labels: list[int] = []
        self.jumps: list[tuple[int, int, int, int]] = []  # where, how many bytes, from which offset, to which label
        self.handlers: list[bytes] = []

    def emit(self, mnemonic: str, operands: bytes = b"") -> None:
        self.starts.append(len(self.code))
        self.code += bytes([OPCODES[mnemonic]]) + operands

    def local(self, mnemonic: str, slot: int) -> None:
        if slot > 255:
            self.emit("wide", bytes([OPCODES[mnemonic]]) + u2(slot))
        elif slot < 4 and mnemonic != "ret":
            self.emit(f"{mnemonic}_{slot}")
        else:
            self.emit(mnemonic, bytes([slot]))

    def label(self) -> int:
        self.labels.append(len(self.code))
        return len(self.labels) - 1

    def place(self, label: int) -> None:
        self.labels[label] = len(self.code)

    def target(self, label: int, size: int = 4) -> None:
        self.jumps.append((len(self.code), size, self.starts[-1], label))
        self.code += bytes(size)

    def jump(self, mnemonic: str, label: int) -> None:
        self.emit(mnemonic)
        self.target(label, 4 if mnemonic.endswith("_w") else 2)

    def switch(self, cases: dict[int, int], default: int, is_table: bool) -> None:
        self.emit("tableswitch" if is_table else "lookupswitch", bytes(3 - len(self.code) % 4))
        self.target(default)
        self.code += struct.pack(">ii", min(cases), max(cases)) if is_table else struct.pack(">i", len(cases))
        for key, label in sorted(cases.items()):
            self.code += b"" if is_table else struct.pack(">i", key)
            self.target(label)

    def attribute(self, writer: ClassWriter, slots: int) -> bytes:
        for where, size, origin, label in self.jumps:
            self.code[where : where + size] = (self.labels[label] - origin).to_bytes(size, "big", signed=True)
        lines = writer.attribute("LineNumberTable", table([u2(start, start + 1) for start in self.starts]))
        body = u2(MAX_STACK, slots) + struct.pack(">I", len(self.code)) + self.code
        return writer.attribute("Code", body + table(self.handlers) + table([lines]))


@dataclass
class Signature:
    name: str
    access: int
    parameters: list[str]
    result: str


class Method(Assembler):
    """A local keeps its type throughout. An expression pushes one value, and a statement leaves the stack alone."""

    def __init__(self, random: Random, writer: ClassWriter, owner: str, signature: Signature,
                 callees: list[Signature]) -> None:
        super().__init__()
        self.random, self.writer, self.owner, self.signature, self.callees = random, writer, owner, signature, callees
        self.is_static = bool(signature.access & STATIC)
        self.slots = 0 if self.is_static else 1
        self.locals = [(kind, self.new_slot(kind)) for kind in signature.parameters]

    def new_slot(self, kind: str) -> int:
        self.slots += width(kind)
        return self.slots - width(kind)

    def descriptor(self, signature: Signature) -> str:
        return f"({''.join(signature.parameters)}){signature.result}".replace("L", f"L{self.owner};")

    def member(self, mnemonic: str, reference: str) -> None:
        self.emit(mnemonic, u2(self.writer.member(METHOD if "(" in reference else FIELD, reference)))

    def field(self, mnemonic: str, kind: str) -> None:
        name = "next" if kind == "L" else f"array{kind[1]}" if kind[0] == "[" else mnemonic[3:] + kind
        self.member(mnemonic, f"{self.owner}.{name}:" + kind.replace("L", f"L{self.owner};"))

    def slot_of(self, kind: str) -> int | None:
        slots = [slot for held, slot in self.locals if computed(held) == kind]
        return self.random.choice(slots) if slots else None

    def one_of(self, *actions: Callable[[], object]) -> None:
        self.random.choice(actions)()

    def push_int(self, value: int) -> None:
        if -1 <= value <= 5:
            self.emit(f"iconst_{value}".replace("-", "m"))
        elif -128 <= value <= 127:
            self.emit("bipush", struct.pack(">b", value))
        elif -32768 <= value <= 32767:
            self.emit("sipush", u2(value))
        else:
            self.emit("ldc_w", u2(self.writer.constant(INTEGER, struct.pack(">i", value))))

    def constant(self, kind: str) -> None:
        values: Sequence[float] = REALS
        if kind in "IJ":
            values = INTS if kind == "I" else LONGS
        value = self.random.choice(values)
        short = f"{prefix(kind)}const_{str(value).removesuffix('.0')}"
        if kind == "I":
            self.push_int(int(value))
        elif short in OPCODES:
            self.emit(short)
        else:
            tag, layout = {"J": (LONG, ">q"), "F": (FLOAT, ">f"), "D": (DOUBLE, ">d")}[kind]
            self.emit("ldc_w" if kind == "F" else "ldc2_w", u2(self.writer.constant(tag, struct.pack(layout, value))))

    def construct(self) -> None:
        self.emit("new", u2(self.writer.type(self.owner)))
        self.emit("dup")
        self.member("invokespecial", f"{self.owner}.<init>:()V")

    def atom(self, kind: str) -> None:
        slot, chance = self.slot_of(kind), self.random.random()
        if kind not in NUMBERS and chance < 0.01:
            self.emit("aconst_null")
        elif slot is not None and chance < 0.65:
            self.local(f"{prefix(kind)}load", slot)
        elif kind in NUMBERS:
            self.constant(kind)
        elif kind == "L" and (self.is_static or chance > 0.97):
            self.construct()
        elif kind == "L":
            self.local("aload", 0)
        elif chance > 0.95:
            self.push_int(8)
            self.emit("newarray", bytes([ARRAY_CODES[kind[1]]]))
        else:
            self.atom("L")
            self.field("getfield", kind)

    def expression(self, kind: str, depth: int) -> None:
        kind = computed(kind)
        if depth <= 0 or self.random.random() < 0.25:
            return self.atom(kind)
        forms: list[Callable[[str, int], None]]
        forms = [self.conditional, self.assignment, self.interrupted, self.overwritten, self.shuffled, self.call]
        forms += [self.read_field] * 3
        if kind in NUMBERS:
            forms += [*[self.arithmetic] * 6, self.conversion, *[self.element] * 3]
        if kind == "I":
            forms += [self.measure, self.measure]
        self.random.choice(forms)(kind, depth - 1)

    def stored_as(self, kind: str) -> str:
        return self.random.choice("ZBCSIII") if kind == "I" else kind

    def read_field(self, kind: str, depth: int) -> None:
        if kind in NUMBERS and self.random.random() < 0.25:
            return self.field("getstatic", self.stored_as(kind))
        self.expression("L", depth)
        self.field("getfield", self.stored_as(kind))
        if kind == "L" and self.random.random() < 0.3:
            self.emit("checkcast", u2(self.writer.type(self.owner)))

    def array_and_index(self, element: str, depth: int) -> None:
        self.expression(f"[{element}", depth)
        chance = self.random.random()
        if chance < 0.25:
            return self.push_int(self.random.choice([*range(8)] * 6 + [-1, 8]))
        if chance < 0.6 and self.signature.name == "run":
            self.local("iload", 1)  # the one local that stays in bounds
            if chance < 0.35:
                self.push_int(1)
                self.emit(self.random.choice(["iadd", "isub"]))
            return None
        self.expression("I", depth)
        self.push_int(7)
        self.emit("iand")

    def element(self, kind: str, depth: int) -> None:
        element = self.stored_as(kind)
        self.array_and_index(element, depth)
        self.emit(f"{ELEMENT_PREFIXES[element]}aload")

    def operate(self, kind: str, depth: int) -> None:
        """Applies an operator to the value on top."""
        integral = ["shl", "shr", "ushr", "and", "or", "xor"] if kind in "IJ" else []
        name = self.random.choice(["add", "add", "add", "sub", "mul", "neg", *integral] * 3 + ["div", "rem"])
        if name != "neg":
            self.expression("I" if "sh" in name else kind, self.random.choice([0, depth]))
        self.emit(prefix(kind) + name)

    def arithmetic(self, kind: str, depth: int) -> None:
        self.expression(kind, depth)
        self.operate(kind, depth)

    def convert(self, source: str, kind: str) -> None:
        if source != kind:
            self.emit(f"{prefix(source)}2{prefix(kind)}")
        elif kind == "I":
            self.emit(self.random.choice(["i2b", "i2c", "i2s", "nop"]))

    def conversion(self, kind: str, depth: int) -> None:
        source = self.random.choice(NUMBERS)
        self.expression(source, depth)
        self.convert(source, kind)

    def measure(self, _kind: str, depth: int) -> None:
        kind = self.random.choice(["J", "F", "D", "L", "[I", "[B"])
        self.expression(kind, depth)
        if kind == "L":
            self.emit("instanceof", u2(self.writer.type(self.random.choice([self.owner, "Subject$Leaf", "[I"]))))
        elif kind[0] == "[":
            self.emit("arraylength")
        else:
            self.expression(kind, depth)
            self.emit("lcmp" if kind == "J" else f"{prefix(kind)}cmp{self.random.choice('lg')}")

    def branch(self, label: int, depth: int) -> None:
        shape, condition = self.random.randrange(7), self.random.choice(CONDITIONS)
        if shape < 2:
            self.measure("I", depth)
            return self.jump(f"if{condition}", label)
        kind, count = "L" if shape == 2 else "I", self.random.choice([1, 2, 2])
        for _ in range(count):
            self.expression(kind, depth)
        if kind == "L":
            return self.jump(self.random.choice(["ifnull", "ifnonnull"] if count == 1 else ["if_acmpeq", "if_acmpne"]),
                             label)
        self.jump(f"if{condition}" if count == 1 else f"if_icmp{condition}", label)

    def either(self, arm: Callable[[], None], depth: int) -> None:
        other, end = self.label(), self.label()
        self.branch(other, depth)
        arm()
        self.jump("goto", end)
        self.place(other)
        arm()
        self.place(end)

    def conditional(self, kind: str, depth: int) -> None:
        self.either(lambda: self.expression(kind, depth), depth)

    def consume(self, kind: str) -> None:
        slot = self.slot_of(kind)
        if slot is not None and self.random.random() < 0.6:
            self.local(f"{prefix(kind)}store", slot)
        elif kind in NUMBERS:
            self.mix(kind)
        else:
            self.emit("pop")

    def mix(self, kind: str) -> None:
        self.convert(kind, "J" if kind in "IJ" else "D")
        self.member("invokestatic", "Subject.mix:(J)V" if kind in "IJ" else "Subject.mix:(D)V")

    def assignment(self, kind: str, depth: int) -> None:
        self.expression(kind, depth)
        self.emit("dup2" if width(kind) == 2 else "dup")
        self.consume(kind)

    def interrupted(self, kind: str, depth: int) -> None:
        self.expression(kind, depth)
        self.statement(depth)

    def overwritten(self, kind: str, depth: int) -> None:
        """Pushes a local, and changes it while its old value is on the stack."""
        slot = self.slot_of(kind)
        if slot is None:
            return self.atom(kind)
        self.local(f"{prefix(kind)}load", slot)
        if kind == "I" and self.random.random() < 0.4:
            return self.increment(slot, 1)
        self.expression(kind, depth)
        self.local(f"{prefix(kind)}store", slot)

    def shuffled(self, kind: str, depth: int) -> None:
        mnemonic, widths, order = self.random.choice([row for row in SHUFFLES if row[1][row[2][0]] == width(kind)])
        kinds = [self.random.choice("JD" if slots == 2 else "IIFL") for slots in widths]
        kinds[order[0]] = kind
        for pushed in kinds:
            self.expression(pushed, depth - 1)
        self.emit(mnemonic)
        for index in reversed(order[1:]):
            self.consume(kinds[index])

    def call(self, kind: str, depth: int) -> None:
        callees = [callee for callee in self.callees if computed(callee.result) == kind]
        if not callees:
            return None if kind == "V" else self.atom(kind)
        callee = self.random.choice(callees)
        for parameter in callee.parameters if callee.access & STATIC else ["L", *callee.parameters]:
            self.expression(parameter, depth)
        if callee.name == "leaf":
            index = self.writer.member(INTERFACE_METHOD, "Subject$Leaf.leaf:(I)I")
            return self.emit("invokeinterface", u2(index) + bytes([2, 0]))
        form = "static" if callee.access & STATIC else "special" if callee.access & PRIVATE else "virtual"
        self.member(f"invoke{form}", f"{self.owner}.{callee.name}:{self.descriptor(callee)}")

    def increment(self, slot: int, amount: int) -> None:
        if slot > 255 or not -128 <= amount <= 127:
            self.emit("wide", bytes([OPCODES["iinc"]]) + u2(slot, amount))
        else:
            self.emit("iinc", struct.pack(">Bb", slot, amount))

    def write_local(self, depth: int) -> None:
        kind = self.random.choice([held for held, _ in self.locals] or ["J"])
        slot = self.slot_of(kind)
        if kind == "I" and slot is not None and self.random.random() < 0.5:
            return self.increment(slot, self.random.choice([1, 1, -1, 127, -128, 32767, -32768]))
        self.expression(kind, depth)
        self.consume(computed(kind))

    def show(self, depth: int) -> None:
        kind = self.random.choice(NUMBERS)
        self.expression(kind, depth)
        self.mix(kind)

    def write_field(self, depth: int) -> None:
        kind, shape = self.random.choice(STORED + "L"), self.random.randrange(4)
        if shape == 0 and kind != "L":
            self.expression(kind, depth)
            return self.field("putstatic", kind)
        self.expression("L", depth)
        if shape == 1 and kind != "L":
            self.emit("dup")
            self.field("getfield", kind)
            self.operate(computed(kind), depth)
        else:
            self.expression(kind, depth)
        self.field("putfield", kind)

    def write_element(self, depth: int) -> None:
        element = self.random.choice(STORED)
        self.array_and_index(element, depth)
        if self.random.random() < 0.3:
            self.emit("dup2")
            self.emit(f"{ELEMENT_PREFIXES[element]}aload")
            self.operate(computed(element), depth)
        else:
            self.expression(element, depth)
        self.emit(f"{ELEMENT_PREFIXES[element]}astore")

    def select(self, depth: int) -> None:
        is_table = self.random.random() < 0.5
        first = self.random.choice([-1, 0, 1, 2**31 - 3, -(2**31)])
        keys = range(first, first + self.random.randint(1, 3)) if is_table else self.random.sample(INTS, 3)
        is_empty = not is_table and self.random.random() < 0.2
        cases, end = {key: self.label() for key in keys if not is_empty}, self.label()
        self.expression("I", depth)
        self.switch(cases, end, is_table)
        for label in cases.values():
            self.place(label)
            self.statement(depth - 1)
            if self.random.random() < 0.5:
                self.jump("goto", end)
        self.place(end)

    def loop(self, body: Callable[[], None], jump_back: str = "goto") -> None:
        counter = self.new_slot("I")
        self.push_int(0)
        self.local("istore", counter)
        top, end = self.label(), self.label()
        if jump_back == "goto" and self.random.random() < 0.5:
            self.local("iload", counter)
            self.push_int(3)
            self.jump("if_icmpge", end)
        body()
        self.increment(counter, 1)
        self.local("iload", counter)
        self.push_int(2)
        if jump_back == "goto" and self.random.random() < 0.5:
            self.jump("if_icmplt", top)
        else:
            self.jump("if_icmpgt", end)
            self.jump(jump_back, top)
        self.place(end)

    def statement(self, depth: int) -> None:
        simple: list[Callable[[int], None]]
        nested: list[Callable[[int], None]]
        simple = [self.show, self.show, self.write_local, self.write_local, self.write_field, self.write_element,
                  lambda below: self.call("V", below)]
        nested = [self.select, lambda below: self.either(lambda: self.statement(below), below),
                  lambda below: self.loop(lambda: self.statement(below))]
        self.random.choice(simple * 2 + nested if depth > 1 else simple)(depth - 1)

    def guarded(self, body: Callable[[], None]) -> None:
        """The stack must be empty."""
        start, end = len(self.code), self.label()
        body()
        self.jump("goto", end)
        self.handlers.append(u2(start, len(self.code), len(self.code), 0))
        self.member("invokestatic", "Subject.caught:(Ljava/lang/Throwable;)V")
        self.place(end)

    def subroutine(self) -> None:
        slot, entry, end = self.new_slot("L"), self.label(), self.label()
        for mnemonic in ("jsr", "jsr_w"):
            self.jump(mnemonic, entry)
        self.jump("goto", end)
        self.place(entry)
        self.local("astore", slot)
        self.guarded(lambda: self.statement(3))
        self.local("ret", slot)
        self.place(end)

    def statements(self, size_bytes: int) -> None:
        end = len(self.code) + size_bytes
        while len(self.code) < end:
            self.guarded(lambda: self.statement(self.random.randint(1, 4)))

    def far_branches(self) -> None:
        for _ in range(2):
            end = self.label()
            self.local("iload", 1)
            self.jump("ifeq", end)
            self.statements(28000)
            self.place(end)

    def finish(self) -> None:
        result = self.signature.result
        self.emit("return" if result == "V" else f"{prefix(result)}return")
        head = u2(self.signature.access, *map(self.writer.text, (self.signature.name, self.descriptor(self.signature))))
        self.writer.methods.append(head + table([self.attribute(self.writer, self.slots)]))

    def write_leaf(self) -> None:
        depth = self.random.choice([1, 1, 1, 2, 3])
        if self.signature.result == "V":
            self.one_of(lambda: self.write_field(depth - 1), lambda: self.statement(depth))
        else:
            self.one_of(lambda: self.read_field(computed(self.signature.result), depth - 1),
                        lambda: self.expression(self.signature.result, depth))
        self.finish()

    def write_run(self, is_huge: bool) -> None:
        self.locals.pop(0)
        self.slots += self.random.choice([0, 0, 0, 240, 0 if is_huge else 3000])
        for kind in ["I", "J", "L", "L", "[I", "[B", "[C", "[D"]:
            self.local("aload", 0)
            if kind != "L":
                self.field("getfield", kind)
            self.locals.append((kind, self.new_slot(kind)))
            self.local(f"{prefix(kind)}store", self.locals[-1][1])
        if is_huge:
            self.loop(self.far_branches, "goto_w")
        else:
            self.statements(1500)
        if self.random.random() < 0.2:
            self.subroutine()
        for kind, slot in self.locals:
            if kind in NUMBERS:
                self.local(f"{prefix(kind)}load", slot)
                self.mix(kind)
        self.finish()


def random_signature(random: Random, index: int) -> Signature:
    access = random.choice([PUBLIC, PUBLIC, PUBLIC | FINAL, PUBLIC | STATIC, PUBLIC | STATIC, PUBLIC | SYNCHRONIZED])
    parameters = [random.choice([*STORED, "L", "L", "[I"]) for _ in range(random.choice([0, 0, 1, 1, 2, 3, 6]))]
    receiver = ["L"] if access & STATIC else []
    return Signature(f"small{index}", access, receiver + parameters, random.choice(STORED + "LVV"))


def random_classes(seed: int, index: int, is_huge: bool = False) -> list[ClassWriter]:
    """Early<index>, and its subclass Late<index>, which overrides some of the small methods."""
    random, name = Random(f"{seed} {index}"), f"Early{index}"
    early = ClassWriter(name, superclass="Subject", interfaces=["Subject$Leaf"]).add_field("next", f"L{name};", PUBLIC)
    early.add_method("<init>:()V", "aload_0, invokespecial Subject.<init>:()V, aload_0, aload_0, "
                     f"putfield {name}.next:L{name};, return", PUBLIC)
    late = ClassWriter(f"Late{index}", superclass=name)
    late.add_method("<init>:()V", f"aload_0, invokespecial {name}.<init>:()V, return", PUBLIC)
    leaves = [random_signature(random, number) for number in range(LEAF_COUNT)]
    leaves[LEAF_COUNT // 2] = Signature("leaf", PUBLIC, ["I"], "I")
    leaves[-1].access = PRIVATE  # only `run` calls it
    for number, leaf in enumerate(leaves):
        Method(random, early, name, leaf, leaves[:number]).write_leaf()
        if leaf.access == PUBLIC and random.random() < 0.6:
            Method(random, late, name, leaf, leaves[:number]).write_leaf()
    Method(random, early, name, Signature("run", PUBLIC, list("IIJFD"), "V"), leaves).write_run(is_huge)
    return [early, late]
