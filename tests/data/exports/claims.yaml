# No objective.
kind: lp
variables:
  free: [x, y]
constraints:
  first: -x >= -1/3
  second: -2/3 x + y <= 0
claims:
  small: y < 1
