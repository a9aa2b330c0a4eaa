# The plain criterion fails (10 ≥ 8) and the sharp one holds (13 < 16). Ten lines leave no room for ten pairs.
kind: positional
title: Tic-tac-toe on the 4 × 4 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 4, d: 2}
expect: {winner: breaker, class: 4}
