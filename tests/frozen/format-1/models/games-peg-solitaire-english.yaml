# x is a peg, . an empty hole and - no hole. In the target, ? may end either way.
# The answer is a list of jumps, or a pagoda function that shows that there is none.
kind: peg-solitaire
title: The central game on the English board
source: A traditional puzzle
start: |
  - - x x x - -
  - - x x x - -
  x x x x x x x
  x x x . x x x
  x x x x x x x
  - - x x x - -
  - - x x x - -
target: |
  - - . . . - -
  - - . . . - -
  . . . . . . .
  . . . x . . .
  . . . . . . .
  - - . . . - -
  - - . . . - -
expect:
  reachable: true
