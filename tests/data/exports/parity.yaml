# Infeasible only in whole numbers.
kind: lp
variables:
  nonnegative: [x, y]
  integer: [x, y]
minimize: x
constraints:
  odd: 2 x + 2 y = 7
