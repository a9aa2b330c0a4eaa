# Unbounded in whole numbers, along a ray with fractional slope.
kind: lp
variables:
  free: [x, y]
  integer: [x, y]
maximize: x + 3
constraints:
  line: 2 x - 3 y = 1
