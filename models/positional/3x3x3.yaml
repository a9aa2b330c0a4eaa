# Every colouring of the 27 cells has a line of one colour.
kind: positional
title: Tic-tac-toe on the 3 × 3 × 3 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 3, d: 3}
expect: {winner: maker, class: 1}
