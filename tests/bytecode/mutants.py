"""Damages method bodies at random, and asks both `escapade verify` and HotSpot about the results."""

import random
import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bytecode.classfiles import BRANCHES, CLASS, LENGTHS, OPCODES, Body, ClassLayout, u2
from commands.harness import Word, compiled, corpus_library, escapade, execute

# HotSpot gives these before it verifies: a class is missing or does not fit, or the package is a reserved one.
NO_VERDICT = ("NoClassDefFound", "IncompatibleClassChange", "IllegalAccess", "ClassCircularity", "Security")
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
REFUSAL = re.compile(r"^escapade: (\S+\.class): (VerifyError|ClassFormatError|refused)?(?:: )?(.*)", re.M)
FIXTURES = Path(__file__).parent
CONSTANT_USERS = {OPCODES[name] for name in ("ldc_w", "ldc2_w", "new", "anewarray", "checkcast", "instanceof")}
CONSTANT_USERS |= set(range(OPCODES["getstatic"], OPCODES["invokedynamic"] + 1))


def corpus_jar(workload: str) -> Path:
    return Path(corpus_library(workload))


def run_ecj(*arguments: Word) -> None:
    execute(*JAVA, "-cp", corpus_jar("ecj"), "org.eclipse.jdt.internal.compiler.batch.Main", *arguments, check=True)


def compile_old(folder: Path) -> Path:
    """Compiles Old.java with ecj for Java 1.3, and returns the class file."""
    run_ecj("-1.3", "-nowarn", "-g:none", "-d", folder, FIXTURES / "Old.java")
    return folder / "Old.class"


def link_on_hotspot(cases: Sequence[tuple[Path, Path]]) -> list[str]:
    """For each class file and the jar or folder that it needs: "ok", or the error's name and message."""
    lines = "".join(f"{file}\t{library}\n" for file, library in cases)
    finished = execute(*JAVA, "-cp", compiled([FIXTURES / "Link.java"]), "Link", input=lines, check=True)
    return finished.stdout.split("\n")[:-1]


def verify_files(files: Sequence[Path], library: Path) -> list[str]:
    """Likewise, from Escapade."""
    finished = escapade("verify", "-cp", library, *files)
    found = REFUSAL.findall(finished.stderr)
    errors = {file: f"{kind or 'ClassFormatError'} {message}" for file, kind, message in found}
    if not finished.stdout.startswith(f"{len(files) - len(errors)} valid"):
        raise RuntimeError(f"verify ended with {finished.returncode}: {finished.stderr[-2000:]}")
    return [errors.get(str(file), "ok") for file in files]


class Mutator:
    """Each change_ method makes one kind of change to one method."""

    def __init__(self, layout: ClassLayout, chance: random.Random) -> None:
        self.layout, self.chance, self.data = layout, chance, bytearray(layout.data)
        self.body: Body = chance.choices(layout.bodies, [len(body.code) ** 0.5 for body in layout.bodies])[0]
        self.starts = layout.instructions(self.body)

    def pick(self, opcodes: set[int]) -> int:
        return self.chance.choice([start for start in self.starts if self.data[start] in opcodes])

    def change_opcode(self) -> None:
        start = self.pick(set(LENGTHS))
        old = self.data[start]
        reach = self.chance.choice([4, 256])
        fits = [code for code, length in LENGTHS.items() if length == LENGTHS[old] and abs(code - old) <= reach]
        self.data[start] = self.chance.choice(fits)

    def change_constant(self) -> None:
        start = self.pick(CONSTANT_USERS)
        tag = self.layout.tags[int.from_bytes(self.data[start + 1 : start + 3], "big")]
        alike = [index for index, other in self.layout.tags.items() if other == tag]
        self.data[start + 1 : start + 3] = u2(self.chance.choice(alike))

    def change_target(self) -> None:
        start = self.pick(BRANCHES)
        self.data[start + 1 : start + 3] = u2(self.chance.choice(self.starts) - start)

    def change_to_nops(self) -> None:
        start = self.pick(set(LENGTHS))
        length = LENGTHS[self.data[start]]
        self.data[start : start + length] = bytes(length)

    def change_order(self) -> None:
        index = self.chance.choice(range(len(self.starts) - 2))
        first, second, end = self.starts[index : index + 3]
        self.data[first:end] = self.data[second:end] + self.data[first:second]

    def change_byte(self) -> None:
        self.data[self.chance.choice(self.body.code)] = self.chance.randrange(256)

    def change_limit(self) -> None:
        position = self.body.limits + self.chance.choice([1, 3])
        self.data[position] = (self.data[position] + self.chance.choice([-2, -1, 1])) % 256

    def change_handler(self) -> None:
        position = self.chance.choice(self.body.handlers[::2])
        offsets = [start - self.body.code.start for start in self.starts]
        is_type = (position - self.body.handlers.start) % 8 == 6
        classes = [index for index, tag in self.layout.tags.items() if tag == CLASS]
        self.data[position : position + 2] = u2(self.chance.choice(classes if is_type else offsets))

    def change_stack_map(self) -> None:
        position = self.chance.choice(self.body.stack_map)
        self.data[position] = self.chance.choice([self.chance.randrange(9), (self.data[position] + 1) % 256])


def mutate(layout: ClassLayout, chance: random.Random) -> bytes:
    """A third of the mutants are relabelled as version 49 or 50, which are verified by inference."""
    changes = [change for name, change in vars(Mutator).items() if name.startswith("change_")]
    while True:
        mutator = Mutator(layout, chance)
        try:
            chance.choice(changes)(mutator)
        except IndexError:  # the method has nothing of that kind
            continue
        if mutator.data != layout.data:
            break
    has_modern_constants = any(tag > 12 for tag in layout.tags.values())
    if layout.data[7] > 50 and not has_modern_constants and chance.random() < 1 / 3:
        mutator.data[7] = chance.choice([49, 49, 50])
    return bytes(mutator.data)


def mutate_anywhere(layout: ClassLayout, chance: random.Random) -> bytes:
    """Changes one byte of the file, which tries the checks of its format too."""
    data = bytearray(layout.data)
    position = chance.randrange(chance.choice([8, layout.constants_end]), len(data))
    data[position] = chance.choice([data[position] ^ 1 << chance.randrange(8), chance.choice(b"\0\1./;[<(")])
    return bytes(data)


Mutation = Callable[[ClassLayout, random.Random], bytes]


@dataclass
class Outcome:
    file: Path
    escapade: str
    hotspot: str

    def agrees(self) -> bool:
        return (self.escapade == "ok") == (self.hotspot == "ok")

    def has_same_error(self) -> bool:
        return self.escapade.split()[0] == self.hotspot.split()[0]


def compare(library: Path, count: int, seed: int, folder: Path, mutation: Mutation = mutate) -> list[Outcome]:
    """Mutates classes of a jar or a folder. Those on which HotSpot gives no verdict are left out."""
    if library.is_dir():
        originals = [path.read_bytes() for path in sorted(library.rglob("*.class"))]
    else:
        with zipfile.ZipFile(library) as jar:
            originals = [jar.read(name) for name in sorted(jar.namelist()) if name.endswith(".class")]
    chance = random.Random(seed)
    files: list[Path] = []
    folder.mkdir(parents=True)
    while len(files) < count:
        layout = ClassLayout(chance.choice(originals))
        if layout.bodies:
            files.append(folder / f"mutant-{len(files)}.class")
            files[-1].write_bytes(mutation(layout, chance))
    outcomes = map(Outcome, files, verify_files(files, library), link_on_hotspot([(file, library) for file in files]))
    return [outcome for outcome in outcomes if not outcome.hotspot.startswith(NO_VERDICT)]
