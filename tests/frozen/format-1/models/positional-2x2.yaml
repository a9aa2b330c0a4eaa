# Any two cells are a line, so no end position is drawn.
kind: positional
title: Tic-tac-toe on the 2 × 2 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 2, d: 2}
expect: {winner: maker, class: 1}
