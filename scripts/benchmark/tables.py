"""Prints Markdown tables, a row as soon as it is known."""

from collections.abc import Mapping, Sequence

from benchmark.measure import Ratio, geometric_mean

Groups = Mapping[str, Sequence[str]]  # the sets of programs that get a geometric mean, by its label


def heading(caption: str, *columns: str) -> None:
    print(f"\n{caption}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(format, cells)), "|", flush=True)


def mean_row(label: str, rows: Sequence[Sequence[Ratio]], blanks: int, digits: str = "") -> None:
    if len(rows) > 1:
        row(label, *[""] * blanks, *(format(geometric_mean(column), digits) for column in zip(*rows)))


def group_rows(groups: Groups, ratios: Mapping[str, Sequence[Ratio]], blanks: int, digits: str = "") -> None:
    for label, names in groups.items():
        mean_row(label, [ratios[name] for name in names if name in ratios], blanks, digits)
