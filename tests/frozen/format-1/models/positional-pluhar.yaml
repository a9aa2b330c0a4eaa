# 69 cells are the fewest that pass in an 11 × 11 box. The shape need not be connected.
kind: pluhar
title: Breaker blocks every translate of a ring with its centre
source: András Pluhár, Generalized Harary Games, Theorem 1, with smaller sub-boards
shapes:
  - |
    .....X.....
    ..XXXXXXX..
    .XXXXXXXXX.
    .XXXX.XXXX.
    .XXX...XXX.
    XXX..X..XXX
    .XXX...XXX.
    .XXXX.XXXX.
    .XXXXXXXXX.
    ..XXXXXXX..
    .....X.....
expect: {winner: breaker}
