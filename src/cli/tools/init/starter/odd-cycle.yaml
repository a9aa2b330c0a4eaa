kind: lp
title: The fractional vertex cover number of a cycle
params: {n: 5}   # try: boundcert solve models/odd-cycle.yaml -p n=3..9
variables:
  nonnegative: x[i] for i in 1..n
minimize: sum(x[i] for i in 1..n)
constraints:
  edge[i] for i in 1..n: x[i] + x[i mod n + 1] >= 1
expect: {value: n/2}
