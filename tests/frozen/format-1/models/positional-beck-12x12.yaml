# The least n for which Beck's inequality holds at this bias. Try -p n=11.
kind: positional
title: Two cells against one on the 12 × 12 board
source: András Pluhár, Generalized Harary Games, Theorem 2 (Beck's criterion)
params: {n: 12}
board: {n: n, d: 2}
bias: [2, 1]
method: potential
expect: {winner: breaker}
