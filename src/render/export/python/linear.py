"""Checks a result about a linear program, in exact fractions. Written by boundcert.

Run it with Python 3.9 or later: it prints what it has proved, or exits with an error.
The rules come first, each with its reason; the model and the certificate follow.
"""

from __future__ import annotations

import operator
import sys
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol, Union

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


class Join:
    def __init__(self, *parts: Formula) -> None:
        self.parts = parts


class And(Join):
    """All the parts hold."""


class Or(Join):
    """Some part holds. Without parts it is false."""


# Python 3.9 has no `|` for types.
Formula = Union[Row, Join]  # noqa: UP007
Exact = Union[int, Fraction]  # noqa: UP007


class Model(NamedTuple):
    """A point is feasible if it meets all rows and is whole on the `integers`."""

    rows: dict[str, Formula]
    integers: frozenset[str]


def require(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"REJECTED: {what}")


@cache
def number(text: str) -> Exact:
    """A whole number becomes an `int`, which is quicker. So `/` is never used below."""
    value = Fraction(text)
    return value.numerator if value.denominator == 1 else value


def excess(row: Row, point: Numbers) -> Exact:
    """The left side less the right side, at the point."""
    products = (number(a) * number(point.get(x, "0")) for x, a in row.terms.items())
    return sum(products, number(row.constant) - number(row.bound))


def spelt(formula: Formula) -> str:
    if isinstance(formula, Join):
        link = " and " if isinstance(formula, And) else " or "
        return f"({link.join(map(spelt, formula.parts)) or isinstance(formula, And)})"
    terms = [f"{a} {x!a}" for x, a in formula.terms.items()]
    constant = [formula.constant] if formula.constant != "0" or not terms else []
    return f"{' + '.join(terms + constant)} {formula.relation} {formula.bound}"


def holds(formula: Formula, start: Numbers, end: Numbers) -> bool:
    """Whether it holds at `start`, by rows that the step to `end` does not near."""
    if isinstance(formula, Join):
        parts = (holds(part, start, end) for part in formula.parts)
        return all(parts) if isinstance(formula, And) else any(parts)
    first = excess(formula, start)
    change = 0 if end is start else excess(formula, end) - first
    recedes = change == 0 or change * SIGNS[formula.relation] > 0
    return bool(RELATIONS[formula.relation](first, 0)) and recedes


def require_feasible(model: Model, point: Numbers, *also: Formula) -> None:
    """The point is feasible, and `also` meets the further rows."""
    for name, row in [*model.rows.items(), *(("claimed", row) for row in also)]:
        require(holds(row, point, point), f"row {name!a} fails")
    for x in model.integers:
        require(number(point.get(x, "0")).denominator == 1, f"{x!a} is not whole")


def check_point(model: Model, point: Numbers, *also: Formula) -> None:
    require_feasible(model, point, *also)
    print("Proved: some point is feasible", *map(spelt, also), sep=", with ")


def negation(formula: Formula) -> Formula:
    if isinstance(formula, Join):
        return (Or if isinstance(formula, And) else And)(*map(negation, formula.parts))
    require(formula.relation != "==", "a claim must be made of inequalities")
    opposite = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}
    return formula._replace(relation=opposite[formula.relation])


class Known:
    """What holds in a case: facts, numbered from 1 as they became known, and the best
    lower bound on each variable x, under (x, 1), and on -x, under (x, -1)."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.facts: list[Formula] = []
        self.least: dict[tuple[str, int], Exact] = {}

    def copy(self) -> Known:
        other = Known(self.model)
        other.facts, other.least = self.facts.copy(), self.least.copy()
        return other

    def fact(self, key: str | int) -> Formula:
        if isinstance(key, str):
            require(key in self.model.rows, f"no row {key!a}")
            return self.model.rows[key]
        require(0 < key <= len(self.facts), f"no fact {key}")
        return self.facts[key - 1]

    def row(self, key: str | int) -> Row:
        row = self.fact(key)
        if isinstance(row, Join):
            sys.exit(f"REJECTED: fact {key!a} is no comparison")
        return row

    def narrow(self, x: str, a: Exact, least: Exact) -> None:
        """Notes that `a x >= least`."""
        sign = 1 if a > 0 else -1
        least = least if a == sign else Fraction(least, sign * a)
        self.least[x, sign] = max(least, self.least.get((x, sign), least))

    def assume(self, formula: Formula) -> Known:
        """Each part of an `And` is a fact. A row with one variable also bounds it."""
        if isinstance(formula, And):
            for part in formula.parts:
                self.assume(part)
            return self
        self.facts.append(formula)
        if isinstance(formula, Row) and len(formula.terms) == 1:
            [(x, a)] = formula.terms.items()
            for sign in (1, -1):
                if number(a) and sign * SIGNS[formula.relation] >= 0:
                    self.narrow(x, sign * number(a), -sign * excess(formula, {}))
        return self

    def add(self, multipliers: dict[str | int, str]) -> tuple[Exact, dict[str, Exact]]:
        """The signs make each multiple of a row's excess at least 0. So minus their sum
        is at most 0. It is returned as its least value within the variables' bounds,
        and the coefficient of each variable."""
        total: Exact = 0
        left: dict[str, Exact] = {}
        for key, text in multipliers.items():
            row, y = self.row(key), number(text)
            require(y != 0 and y * SIGNS[row.relation] >= 0, f"the sign of {key!a}")
            total -= y * (number(row.constant) - number(row.bound))
            for x, a in row.terms.items():
                left[x] = left.get(x, 0) - y * number(a)
        left = {x: d for x, d in left.items() if d}
        for x, d in left.items():
            sign = 1 if d > 0 else -1
            require((x, sign) in self.least, f"{x!a} is left over")
            total += sign * d * self.least[x, sign]
        return total, left


class Step(Protocol):
    def cases(self, known: Known) -> list[Known]:
        """Each point that meets `known` meets one of these. The last may be `known`."""


class Sum(NamedTuple):
    """No point is left: the sum is at most 0, or less if a row is strict, and yet it is
    more. Bounds that cross leave no point either."""

    multipliers: dict[str | int, str]

    def cases(self, known: Known) -> list[Known]:
        total, _ = known.add(self.multipliers)
        strict = any(known.row(key).relation in ("<", ">") for key in self.multipliers)
        ends = known.least.items()
        crossed = (e + known.least.get((x, -sign), -e) > 0 for (x, sign), e in ends)
        require(
            total > 0 or (total == 0 and strict) or any(crossed), "a sum is too weak"
        )
        return []


class Split(NamedTuple):
    """A whole quantity is at most `at`, or at least `at + 1`."""

    terms: Numbers
    at: int

    def cases(self, known: Known) -> list[Known]:
        require(isinstance(self.at, int), "a split is not at a whole number")
        for x, a in self.terms.items():
            whole = x in known.model.integers and number(a).denominator == 1
            require(whole, "a split is not whole")
        low = known.copy().assume(Row(self.terms, "<=", str(self.at)))
        return [low, known.assume(Row(self.terms, ">=", str(self.at + 1)))]


class Either(NamedTuple):
    """Some part of this `Or` holds."""

    fact: int

    def cases(self, known: Known) -> list[Known]:
        choice = known.fact(self.fact)
        options = choice.parts if isinstance(choice, Or) else (choice,)
        return [known.copy().assume(option) for option in options]


class Derive(NamedTuple):
    """The row fails, or it holds."""

    row: Row

    def cases(self, known: Known) -> list[Known]:
        return [known.copy().assume(negation(self.row)), known.assume(self.row)]


class Tighten(NamedTuple):
    """The sum is at most 0, so no term of it exceeds its own least value by more than
    the sum's least value falls short of 0. That bounds each integer, after rounding."""

    multipliers: dict[str | int, str]

    def refutes(self, known: Known) -> bool:
        total, left = known.add(self.multipliers)
        for x, d in left.items():
            if x in known.model.integers:
                sign = 1 if d > 0 else -1
                most = (sign * d * known.least[x, sign] - total) // (sign * d)
                known.narrow(x, -sign, -most)
        return total > 0

    def cases(self, known: Known) -> list[Known]:
        self.refutes(known)
        return [known]


class Propagate(NamedTuple):
    """The newest fact and then these tighten the bounds, until one cannot be met."""

    hints: list[str | int]

    def cases(self, known: Known) -> list[Known]:
        keys = [len(known.facts), *self.hints]
        signs = ((key, SIGNS[known.row(key).relation]) for key in keys)
        sums = ({key: str(y)} for key, sign in signs for y in (1, -1) if y * sign >= 0)
        require(
            any(Tighten(one).refutes(known) for one in sums), "there is no conflict"
        )
        return []


class Clause(NamedTuple):
    """Some variable among `ones` is 1, or some among `zeros` is 0. This is a split whose
    first case propagates to a conflict."""

    ones: list[str]
    zeros: list[str]
    hints: list[str | int]

    def cases(self, known: Known) -> list[Known]:
        terms = {**dict.fromkeys(self.ones, "1"), **dict.fromkeys(self.zeros, "-1")}
        fails, holds = Split(terms, -len(self.zeros)).cases(known)
        return [*Propagate(self.hints).cases(fails), holds]


def check_always(model: Model, claim: Formula, *tree: Step) -> None:
    """Every feasible point meets the claim, since none that fails it is in any case.
    The tree is in preorder."""
    pending = [Known(model).assume(And(*model.rows.values(), negation(claim)))]
    for step in tree:
        require(bool(pending), "the tree has a case too many")
        pending.extend(reversed(step.cases(pending.pop())))
    require(not pending, "the tree leaves a case open")
    absurd = isinstance(claim, Or) and not claim.parts
    always = f"every feasible point has {spelt(claim)}"
    print("Proved:", "no point is feasible" if absurd else always)


def check_unbounded(model: Model, goal: Row, start: Numbers, end: Numbers) -> None:
    """Both points are feasible, and the step between them nears no bound, so it can be
    repeated for ever. It moves the goal's terms in the direction of its relation."""
    require_feasible(model, start)
    require_feasible(model, end)
    for name, row in model.rows.items():
        require(holds(row, start, end), f"the step nears row {name!a}")
    change = excess(goal, end) - excess(goal, start)
    require(change * SIGNS[goal.relation] > 0, "the step gains nothing")
    print(f"Proved: {spelt(goal._replace(bound='t'))} is feasible for every t")


def check_segment(model: Model, claim: Row, x: str, *ends: Numbers) -> None:
    """Rows that hold at two points hold between them, where x takes every value."""
    plain = all(isinstance(row, Row) for row in model.rows.values())
    require(plain and not model.integers, "the model is not convex")
    for point in ends:
        require_feasible(model, point, claim)
    values = " to ".join(point.get(x, "0") for point in ends)
    print(f"Proved: for each {x!a} from {values}, a feasible point has {spelt(claim)}")


if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
