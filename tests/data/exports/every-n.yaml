kind: lp
title: Equations, free variables, rows apart, and two first values that are checked by themselves

params: {n: 5}
for_all: n >= 2
define: {q: 1 - 1/n}
variables:
  free: [z]
  nonpositive: [fun]
  nonnegative:
    - x[i] for i in 0..n
minimize: z - fun
constraints:
  start: 1 = x[0]
  decay[i] for i in 1..n - 1: x[i] >= q x[i - 1]
  "last *) Axiom no : False. (*": 1/2 <= x[n]
  cap[i, j] for i in 0..n - 1, j in i + 1..n where j != n: x[i] + x[j] <= 2
  total: z = sum(x[i] for i in 0..n)/n
witness:
  primal:
    x[i] for i in 0..n: if i < n then q^i else 1/2
    z: 1 - q^n + 1/(2 n)
  dual:
    decay[i] for i in 1..n - 1: 1 - q^(n - i)
    "last *) Axiom no : False. (*": 1/n
    start: 1 - q^n
    total: (2 n - 7)/(2 n - 7)
expect: {value: 1 - q^n + 1/(2 n)}
