# Maker wins on the 4 × 4 × 4 cube, by a zone strategy that uses the board's 192 symmetries.
# This is the Maker-Breaker game: a line of Breaker's counts for nothing.
kind: positional
title: Maker wins on the 4 × 4 × 4 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 4, d: 3}
expect:
  winner: maker
