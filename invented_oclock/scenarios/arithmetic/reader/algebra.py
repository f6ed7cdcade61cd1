"""Turns a line of algebra, such as `eggs = n * baskets`, into an equation."""

from collections.abc import Mapping

from invented_oclock.scenarios.arithmetic.problems import Equation


def equation(line: str, number: int | None, unknowns: Mapping[str, str]) -> Equation:
    """`n` stands for `number`, and `unknowns` renames. Each term has at most one unknown."""
    terms: list[tuple[str, int]] = []
    constant = 0
    for sign, side in zip((1, -1), line.split(" = "), strict=True):
        for term in side.replace(" - ", " + -1 * ").split(" + "):
            coefficient, unknown = _term(term, number)
            if unknown is None:
                constant -= sign * coefficient
            else:
                terms.append((unknowns.get(unknown, unknown), sign * coefficient))
    return Equation(tuple(terms), constant)


def _term(term: str, number: int | None) -> tuple[int, str | None]:
    coefficient, unknown = 1, None
    for factor in term.split(" * "):
        if factor == "n" and number is not None:
            coefficient *= number
        elif factor.isidentifier():
            unknown = factor
        else:
            coefficient *= int(factor)
    return coefficient, unknown
