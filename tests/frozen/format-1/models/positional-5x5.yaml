# The least square board with a pairing: twelve pairs, one in each line.
kind: positional
title: Tic-tac-toe on the 5 × 5 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 5, d: 2}
method: pairing
expect: {winner: breaker, class: 5}
