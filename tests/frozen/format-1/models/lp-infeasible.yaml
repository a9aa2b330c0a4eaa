kind: lp
title: More demand than two workshops can meet
variables:
  nonnegative: [x, y]
minimize: 2 x + 3 y
constraints:
  demand: x + y >= 3
  wood: 2 x + y <= 4
  labour: x + 3 y <= 6
expect: {status: infeasible}
