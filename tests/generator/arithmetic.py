"""Programs of arithmetic, arrays, branches and switches, for the compiler. A seed always gives the same program.

Each method keeps more values alive than there are registers, and is called with the edge values of each type.
"""

import random
from collections.abc import Callable

EDGES = {
    "int": ["0", "1", "-1", "2", "3", "7", "-7", "10", "31", "32", "33", "127", "128", "255", "1000", "65536", "641",
            "0x40000001", "Integer.MAX_VALUE", "Integer.MIN_VALUE"],
    "long": ["0L", "1L", "-1L", "8L", "10L", "63L", "64L", "0x7fffffffL", "0x80000000L", "0xffffffffL", "0x100000000L",
             "-0x80000001L", "Long.MAX_VALUE", "Long.MIN_VALUE"],
    "float": ["0f", "-0f", "1f", "-1.5f", "3e9f", "-3e19f", "Float.NaN", "Float.MIN_VALUE", "Float.POSITIVE_INFINITY"],
    "double": ["0d", "-0d", "1d", "0.1", "-2.5", "2147483647.5", "-2147483648d", "1e19", "Double.NaN", "-1 / 0d"],
}
TYPES = list(EDGES)
NARROW = ["byte", "char", "short"]
ARRAY_LENGTH, METHODS, LOCALS_OF_A_TYPE = 8, 6, 4


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.methods = 0
        self.loops = 0

    def local(self, kind: str) -> str:
        return f"{kind[0]}{self.random.randrange(LOCALS_OF_A_TYPE)}"

    def place(self, kind: str, depth: int) -> str:
        stored = self.random.choice([kind, *NARROW]) if kind == "int" else kind
        return self.random.choice([self.local(kind)] * 4 + [
            f"box.{stored}Field", f"{stored}Static", f"{stored}s[{self.value('int', depth - 1)} & {ARRAY_LENGTH - 1}]"])

    def test(self, depth: int) -> str:
        kind = self.random.choice(TYPES)
        operator = self.random.choice(["==", "!=", "<", "<=", ">", ">="])
        text = f"{self.value(kind, depth)} {operator} {self.value(kind, depth)}"
        return self.random.choice([text, text, f"!({text})", f"{text} && flags[{self.local('int')} & 1]"])

    def value(self, kind: str, depth: int) -> str:
        pick = self.random.choice
        if depth <= 0:
            return pick([self.local(kind), self.local(kind), f"({pick(EDGES[kind])})"])
        left, is_integer = self.value(kind, depth - 1), kind in ("int", "long")
        forms: list[Callable[[], str]] = [
            lambda: f"({left} {pick('+-*')} {self.value(kind, depth - 1)})",
            lambda: f"({left} {pick('/%')} {pick([edge for edge in EDGES[kind] if edge not in ('0', '0L')])})",
            lambda: f"({left} {pick('/%')} ({self.value(kind, depth - 1)}{' | 1' if is_integer else ''}))",
            lambda: f"(({kind}) {self.value(pick(TYPES), depth - 1)})",
            lambda: f"(-{left})",
            lambda: f"({self.test(depth - 2)} ? {left} : {self.value(kind, depth - 1)})",
            lambda: f"({self.place(kind, depth)} {pick('+-*')}= {left})",
            lambda: f"({self.place(kind, depth)}++)",
            lambda: f"(({kind}) {self.place(kind, depth)})",
            lambda: f"Math.{pick(['min', 'max'])}({left}, {self.value(kind, 0)})",
            lambda: f"pass({left}, {self.value(pick(TYPES), 0)})",
        ]
        if is_integer:
            forms += [lambda: f"({left} {pick('&|^')} {self.value(kind, depth - 1)})",
                      lambda: f"({left} {pick(['<<', '>>', '>>>'])} {self.value('int', depth - 1)})",
                      lambda: f"(({kind}) ({pick(NARROW)}) {left})",
                      lambda: f"(({kind}) Long.compare({left}, {self.value('long', 0)}))"]
        else:
            forms += [lambda: f"(({kind}) Math.sqrt({left}))"]
        return f"(({kind}) {pick(forms)()})"

    def switch(self, depth: int) -> str:
        spread = self.random.choice([1, 1, 3, 1000])
        keys = self.random.sample(range(-3, 9), self.random.randint(1, 9))
        cases = [f"case {key * spread}: {self.statement(depth)} {self.random.choice(['break;', ''])}" for key in keys]
        return f"switch ({self.value('int', 1)} % 10 * {spread}) {{ {' '.join(cases)} default: {self.statement(0)} }}"

    def loop(self, depth: int) -> str:
        self.loops += 1
        counter, first, second = f"n{self.loops}", *(self.local(kind) for kind in [self.random.choice(TYPES)] * 2)
        swap = f"{{ var held = {first}; {first} = {second}; {second} = held; }}"
        return (f"for (int {counter} = 0; {counter} < 3; {counter}++) {{ {self.block(depth)} {swap} "
                f"if ({self.test(1)}) {self.random.choice(['break', 'continue'])}; i0 += {counter}; }}")

    def statement(self, depth: int) -> str:
        kind = self.random.choice(TYPES)
        forms: list[Callable[[], str]] = [lambda: f"{self.local(kind)} = {self.value(kind, 3)};"] * 3 + [
            lambda: f"{self.place(kind, 1)} += {self.value(kind, 2)};",
            lambda: f"flags[{self.local('int')} & 1] = {self.test(1)};",
            lambda: f"try {{ i1 += ints[i2 % 9]; l1 /= l0; }} catch (RuntimeException e) {{ see({self.local(kind)}); }}",
        ]
        if depth > 0:
            forms += [lambda: f"if ({self.test(1)}) {{ {self.block(depth - 1)} }} else {{ {self.block(depth - 1)} }}",
                      lambda: self.switch(depth - 1), lambda: self.loop(depth - 1)]
        return self.random.choice(forms)()

    def block(self, depth: int) -> str:
        return "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 3)))

    def method(self) -> str:
        self.methods += 1
        starts = [f"{kind} {kind[0]}{n} = {kind}Edges[(round >> {n}) % {kind}Edges.length];"
                  for kind in TYPES for n in range(LOCALS_OF_A_TYPE)]
        ends = [f"see({kind[0]}{n});" for kind in TYPES for n in range(LOCALS_OF_A_TYPE)]
        return (f"static void method{self.methods}(int round) {{\n{' '.join(starts)}\n{self.block(2)}\n{self.block(2)}\n"
                f"{' '.join(ends)}\n}}")


def arithmetic_source(seed: int, name: str) -> str:
    writer = Writer(seed)
    members = [f"static final {kind}[] {kind}Edges = {{{', '.join(EDGES[kind])}}};\n"
               f"static {kind} pass({kind} value, double other) {{ return other > 0 ? value : value + 1; }}" for kind in TYPES]
    members += [f"{kind} {kind}Field; static {kind} {kind}Static; static {kind}[] {kind}s = new {kind}[{ARRAY_LENGTH}];"
                for kind in TYPES + NARROW]
    members += [writer.method() for _ in range(METHODS)]
    calls = " ".join(f"method{number}(round);" for number in range(1, METHODS + 1))
    body = "\n".join(members)
    return f"""public class {name} {{
static long sum;
static {name} box = new {name}();
static boolean[] flags = new boolean[2];
static void see(long value) {{ sum = sum * 1000003 + value; }}
static void see(int value) {{ see((long) value); }}
static void see(double value) {{ see(Double.doubleToLongBits(value)); }}
{body}
public static void main(String[] args) {{
    for (int round = 0; round < 400; round++) {{ {calls} }}
    System.out.println(sum);
}}
}}
"""
