kind: lp
title: A corridor with no end
variables:
  nonnegative: [x, y]
maximize: x + y
constraints:
  start: x + y >= 1
  corridor: -1 <= x - 2 y <= 3
expect: {status: unbounded}
