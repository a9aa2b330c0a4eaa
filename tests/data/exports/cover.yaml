# An odd cycle: the relaxation gives 3/2, which only rounding lifts to 2.
kind: lp
variables:
  nonnegative: [a, b, c]
  integer: [a, b, c]
minimize: a + b + c - 7
constraints:
  ab: a + b >= 1
  bc: b + c >= 1
  ca: c + a >= 1
