kind: peg-solitaire
start: |
  x x . -
  x x . x
target: |
  ? . x -
  x ? x x
