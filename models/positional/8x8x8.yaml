# The sharp form of Erdős–Selfridge: 244 lines, at most 7 through a cell, and 251 < 256.
kind: positional
title: Tic-tac-toe on the 8 × 8 × 8 board
source: David Howard, A Study of Combinatorial Games, chapter 2
board: {n: 8, d: 3}
method: potential
expect: {winner: breaker}
