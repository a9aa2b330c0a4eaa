"""Checks the value of a zero-sum game, in exact fractions. Written by boundcert.

Run it with Python 3.9 or later: it prints what it has proved, or exits with an error.
The rule comes first, with its reason; the game and the strategies follow.
"""

import sys
from fractions import Fraction

Matrix = list[list[str]]


def require(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"REJECTED: {what}")


def hide_and_seek(board: Matrix) -> Matrix:
    """The seeker picks a row or else a column, and the hider a cell that is not "-",
    counted row by row. The seeker gains the cell's payoff if it lies on his line."""
    rows, columns = range(len(board)), range(len(board[0]))
    cells = [(i, j) for i in rows for j in columns if board[i][j] != "-"]
    by_row = [[board[i][j] if i == k else "0" for i, j in cells] for k in rows]
    by_column = [[board[i][j] if j == k else "0" for i, j in cells] for k in columns]
    return by_row + by_column


def mixed(odds: list[str], count: int) -> list[tuple[int, Fraction]]:
    """The moves that a mixed strategy uses, with their probabilities."""
    numbers = [Fraction(p) for p in odds]
    valid = len(numbers) == count and min(numbers) >= 0 and sum(numbers) == 1
    require(valid, "a strategy is no probability distribution on the moves")
    return [(k, p) for k, p in enumerate(numbers) if p]


def check(payoffs: Matrix, maximizer: list[str], minimizer: list[str], v: str) -> None:
    """One strategy gains at least v against every column, so against every mixture of
    columns. The other concedes at most v to every row. So v is the value."""
    height, width = len(payoffs), len(payoffs[0])
    require(all(len(row) == width for row in payoffs), "the matrix is ragged")
    rows, columns = mixed(maximizer, height), mixed(minimizer, width)
    for j in range(width):
        gain = sum(p * Fraction(payoffs[i][j]) for i, p in rows)
        require(gain >= Fraction(v), f"the minimizer's move {j + 1} gives only {gain}")
    for i in range(height):
        loss = sum(q * Fraction(payoffs[i][j]) for j, q in columns)
        require(loss <= Fraction(v), f"the maximizer's move {i + 1} gains {loss}")
    print(f"Proved: The value of the game is {v}.")


if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
