# No objective, and a row without variables.
kind: lp
variables:
  free: [x, y]
constraints:
  first: -x >= -1/3
  second: -2/3 x + y <= 0
  idle: x - x >= -1/2
claims:
  small: y < 1
