"""Checks a result about a linear program, in exact fractions. Written by boundcert.

Run it with Python 3.9 or later: it prints what it has proved, or exits with an error.
The rules come first, each with its reason; the model and the certificate follow.
"""

import operator
import sys
from fractions import Fraction
from typing import NamedTuple

Numbers = dict[str, str]  # A fraction for each name. A name that is missing has 0.
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
SIGNS = {"<": -1, "<=": -1, "==": 0, ">=": 1, ">": 1}


class Row(NamedTuple):
    """The statement `sum of terms + constant` `relation` `bound`."""

    terms: Numbers
    relation: str
    bound: str
    constant: str = "0"


class Model(NamedTuple):
    """A point is feasible if it meets all rows and is whole on the `integers`."""

    rows: dict[str, Row]
    integers: frozenset[str]


class Case(NamedTuple):
    """Multipliers of rows that prove the claim, or that no point is left if `empty`."""

    multipliers: Numbers
    empty: bool = False


class Split(NamedTuple):
    """Two trees follow: the row `name` is `terms <= at`, then `terms >= at + 1`."""

    name: str
    terms: Numbers
    at: int


def require(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"REJECTED: {what}")


def excess(row: Row, point: Numbers) -> Fraction:
    """The left side less the right side, at the point."""
    products = (Fraction(a) * Fraction(point.get(x, 0)) for x, a in row.terms.items())
    return sum(products, Fraction(row.constant) - Fraction(row.bound))


def spelt(row: Row) -> str:
    terms = [f"{a} {x!a}" for x, a in row.terms.items()]
    constant = [row.constant] if row.constant != "0" or not terms else []
    return f"{' + '.join(terms + constant)} {row.relation} {row.bound}"


def require_feasible(model: Model, point: Numbers, *also: Row) -> None:
    """The point is feasible, and `also` meets the further rows."""
    for name, row in [*model.rows.items(), *(("claimed", row) for row in also)]:
        require(RELATIONS[row.relation](excess(row, point), 0), f"row {name!a} fails")
    for x in model.integers:
        require(Fraction(point.get(x, 0)).denominator == 1, f"{x!a} is not whole")


def check_point(model: Model, point: Numbers, *also: Row) -> None:
    require_feasible(model, point, *also)
    print("Proved: some point is feasible", *map(spelt, also), sep=", with ")


def check_case(rows: dict[str, Row], claim: Row, case: Case) -> None:
    """The signs make each multiple of a row's excess at least 0. So if the claim's
    excess, turned to read >=, is their sum plus a constant, it is at least that
    constant. If 0 is their sum plus a positive constant, no point meets the rows."""
    parts = [] if case.empty else [(claim, Fraction(SIGNS[claim.relation]))]
    for name, y in case.multipliers.items():
        require(name in rows, f"no row {name!a}")
        require(Fraction(y) * SIGNS[rows[name].relation] >= 0, f"sign of {name!a}")
        parts.append((rows[name], -Fraction(y)))
    left: dict[str, Fraction] = {}
    for row, factor in parts:
        for x, a in row.terms.items():
            left[x] = left.get(x, Fraction(0)) + factor * Fraction(a)
    require(not any(left.values()), "the variables do not cancel")
    constant = sum(factor * excess(row, {}) for row, factor in parts)
    strict = case.empty or claim.relation in ("<", ">")
    require(constant > 0 if strict else constant >= 0, "the sum is too weak")


def check_always(model: Model, claim: Row, *tree: "Case | Split") -> None:
    """Every feasible point meets the claim: a whole quantity is at most `at` or at
    least `at + 1`, so the point lies in one of the cases."""
    require(claim.relation != "==", "the claim must be an inequality")
    pending = [model.rows]
    for node in tree:
        require(bool(pending), "the tree has a case too many")
        rows = pending.pop()
        if isinstance(node, Case):
            check_case(rows, claim, node)
            continue
        require(isinstance(node.at, int), "a split is not at a whole number")
        for x, a in node.terms.items():
            whole = x in model.integers and Fraction(a).denominator == 1
            require(whole, "a split is not whole")
        pending.append({**rows, node.name: Row(node.terms, ">=", str(node.at + 1))})
        pending.append({**rows, node.name: Row(node.terms, "<=", str(node.at))})
    require(not pending, "the tree leaves a case open")
    absurd = claim == Row({}, ">", "0")
    always = f"every feasible point has {spelt(claim)}"
    print("Proved:", "no point is feasible" if absurd else always)


def check_unbounded(model: Model, goal: Row, start: Numbers, end: Numbers) -> None:
    """Both points are feasible, and the step between them nears no bound, so it can be
    repeated for ever. It moves the goal's terms in the direction of its relation."""
    require_feasible(model, start)
    require_feasible(model, end)
    for name, row in model.rows.items():
        change = excess(row, end) - excess(row, start)
        require(change * SIGNS[row.relation] >= 0, f"the step nears row {name!a}")
    change = excess(goal, end) - excess(goal, start)
    require(change * SIGNS[goal.relation] > 0, "the step gains nothing")
    print(f"Proved: {spelt(goal._replace(bound='t'))} is feasible for every t")


if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
