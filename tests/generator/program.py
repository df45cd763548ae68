"""Expands grammar.txt into a Java program. A seed always gives the same program."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

TOKEN = re.compile(r"\$(?:N(?P<limit>\d+)|(?P<symbol>[A-Z]+)|(?:(?P<role>new|final|in|set)_)?(?P<kind>[a-z]+)(?P<tag>\d?))")
NESTING = re.compile(r"\$(NODE|NODES|OBJECT|INT|TEST|BLOCK)\b")
MAX_EXPRESSION_DEPTH = 3
MAX_BLOCK_DEPTH = 3
EMPHASES = (0.2, 1, 1, 3)


@dataclass(frozen=True)
class Rule:
    symbol: str
    weight: float
    text: str

    @cached_property
    def nests(self) -> bool:
        return NESTING.search(self.text) is not None


@dataclass(frozen=True)
class Feature:
    name: str
    probability: float
    rules: list[Rule]


@dataclass(frozen=True)
class Name:
    kind: str
    text: str
    is_final: bool


@dataclass
class Piece:
    """The lines of one statement, method or member. Any piece may be left out whose names nothing else uses."""

    parts: list["str | Piece"] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)
    is_optional: bool = False


Scope = tuple[Name, ...]


class DeadEnd(Exception):
    """A rule needs a name of a kind that is not in scope."""


@cache
def features() -> list[Feature]:
    found: list[Feature] = []
    text = Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8")
    for entry in re.findall(r"^[A-Z\[].*(?:\n+ .*)*", text, re.MULTILINE):
        if header := re.fullmatch(r"\[(\S+) (\S+)\]", entry):
            found.append(Feature(header[1], float(header[2]), []))
        else:
            head, body = entry.split(":", 1)
            symbol, weight = head.split()
            found[-1].rules.append(Rule(symbol, float(weight), body.replace("\n    ", "\n").strip()))
    return found


class Expander:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name_count = 0
        self.rules: dict[str, list[tuple[Rule, float]]] = defaultdict(list)
        for feature in features():
            if self.random.random() < feature.probability:
                for rule in feature.rules:
                    self.rules[rule.symbol].append((rule, rule.weight * self.random.choice(EMPHASES)))

    def choose(self, symbol: str, scope: Scope, blocks: int, depth: int) -> tuple[Piece, Scope]:
        """Tries the symbol's rules in a weighted order. `blocks` and `depth` count the blocks and expressions around."""
        left = [(rule, weight) for rule, weight in self.rules[symbol]
                if (blocks < MAX_BLOCK_DEPTH or "$BLOCK" not in rule.text)
                and (depth < MAX_EXPRESSION_DEPTH or not rule.nests)]
        while left:
            index = self.random.choices(range(len(left)), [weight for _, weight in left])[0]
            try:
                return self.expand(left.pop(index)[0], scope, blocks, depth)
            except DeadEnd:
                continue
        raise DeadEnd

    def sequence(self, symbol: str, scope: Scope, blocks: int) -> tuple[list[Piece], Scope]:
        if symbol == "MEMBERS":
            return [self.expand(rule, scope, blocks, 0)[0] for rule, _ in self.rules["MEMBER"]], scope
        if symbol == "METHODS":
            member, count = "METHOD", self.random.randint(3, 6)
        else:
            member, count, blocks = "STATEMENT", self.random.randint(*((3, 7) if blocks == 0 else (1, 3))), blocks + 1
        pieces = []
        for _ in range(count):
            piece, scope = self.choose(member, scope, blocks, 0)
            piece.is_optional = True
            pieces.append(piece)
        return pieces, scope

    def pick(self, kind: str, scope: Scope, assignable: bool) -> Name:
        """Favours the names declared last."""
        names = [name for name in scope if name.kind == kind and not (assignable and name.is_final)]
        if not names:
            raise DeadEnd
        return names[max(self.random.randrange(len(names)) for _ in range(2))]

    def expand(self, rule: Rule, scope: Scope, blocks: int, depth: int) -> tuple[Piece, Scope]:
        piece = Piece()
        bound: dict[str, Name] = {}
        outer_scopes: list[Scope] = []
        declared: list[Name] = []
        declared_inside: list[Name] = []

        def substitute(token: re.Match[str]) -> str:
            if token["limit"]:
                return str(self.random.randint(1, int(token["limit"])))
            if token["symbol"]:
                return "\n".join(lines_of(self.choose(token["symbol"], scope, blocks, depth + 1)[0]))
            kind, role, key = token["kind"], token["role"], token["kind"] + token["tag"]
            if role in ("new", "final", "in"):
                self.name_count += 1
                name = Name(kind, "" if kind == "exit" else f"{kind}{self.name_count}", role == "final")
                (declared_inside if role == "in" else declared).append(name)
                piece.declared.append(name.text)
            else:
                name = bound[key] if token["tag"] and key in bound else self.pick(kind, scope, role == "set")
            bound[key] = name
            return name.text

        for line in map(str.strip, rule.text.split("\n")):
            if line in ("$BLOCK", "$METHODS", "$MEMBERS"):
                pieces, scope = self.sequence(line[1:], scope, blocks)
                piece.parts += pieces
            elif line in ("$VISIT", "$CONSTRUCTOR"):
                piece.parts.append(self.choose(line[1:], scope, blocks, 0)[0])
            else:
                if line.startswith("}"):
                    scope = outer_scopes.pop()
                piece.parts.append(TOKEN.sub(substitute, line))
                if line.endswith("{"):
                    outer_scopes.append((*scope, *declared))
                    scope = (*(name for name in scope if name.is_final or not line.endswith("-> {")), *declared_inside)
                else:
                    scope = (*scope, *declared)
                declared.clear()
                declared_inside.clear()
        return piece, scope


def lines_of(piece: Piece, left_out: frozenset[int] = frozenset()) -> list[str]:
    """`left_out` holds the ids of pieces."""
    if id(piece) in left_out:
        return []
    return [line for part in piece.parts for line in ([part] if isinstance(part, str) else lines_of(part, left_out))]


def generate(seed: int) -> Piece:
    expander = Expander(seed)
    while True:
        try:
            return expander.choose("PROGRAM", (), 0, 0)[0]
        except DeadEnd:
            continue


def source_of(program: Piece, class_name: str, left_out: frozenset[int] = frozenset()) -> str:
    text, level = "", 0
    for line in lines_of(program, left_out):
        level -= line.startswith("}")
        text += f"{'    ' * level}{line}\n"
        level += line.endswith("{")
    return text.replace("class Program {", f"class {class_name} {{")
