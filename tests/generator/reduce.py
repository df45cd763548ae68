"""Shrinks a failing program by leaving out statements and methods."""

import re
from collections.abc import Callable, Iterator

from generator.program import Piece, lines_of

LeftOut = frozenset[int]


def pieces_of(piece: Piece, left_out: LeftOut) -> Iterator[Piece]:
    if id(piece) not in left_out:
        yield piece
        for part in piece.parts:
            if isinstance(part, Piece):
                yield from pieces_of(part, left_out)


def declares_what_it_uses(program: Piece, left_out: LeftOut) -> bool:
    kept = {id(piece) for piece in pieces_of(program, left_out)}
    gone = {name for piece in pieces_of(program, frozenset()) if id(piece) not in kept for name in piece.declared}
    return gone.isdisjoint(re.findall(r"\w+", " ".join(lines_of(program, left_out))))


def reduce(program: Piece, failing: Callable[[list[LeftOut]], Iterator[LeftOut]]) -> LeftOut:
    """`failing` yields the candidates that still fail, in order. It gets many at once, since starting javac is slow."""
    left_out: LeftOut = frozenset()
    while True:
        singles = [left_out | {id(piece)} for piece in pieces_of(program, left_out) if piece.is_optional]
        needless = list(failing([single for single in singles if declares_what_it_uses(program, single)]))
        if not needless:
            return left_out
        largest_first = [left_out.union(*needless[:count]) for count in range(len(needless), 0, -1)]
        left_out = next(failing(largest_first), needless[0])
