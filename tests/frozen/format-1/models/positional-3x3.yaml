# The ordinary game is a draw, but a player who need not block wins.
kind: positional
title: Tic-tac-toe
source: David Howard, A Study of Combinatorial Games, chapter 1
board: {n: 3, d: 2}
expect: {winner: maker, class: 3}
