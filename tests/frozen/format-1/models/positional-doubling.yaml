# One copy has no proper colouring. Maker, even moving second, answers each cell with its twin.
kind: positional
title: Maker wins on two copies of the 3 × 3 × 3 board
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 3, d: 3}
copies: 2
first: breaker
method: colouring
expect: {winner: maker}
