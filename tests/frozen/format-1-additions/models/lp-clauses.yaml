title: Among six points there is a triangle of one colour
kind: lp
variables:
  binary: r[a, b] for a in 1..6, b in a + 1..6
minimize: 0
constraints:
  t[a, b, c] for a in 1..6, b in a + 1..6, c in b + 1..6: 1 <= r[a, b] + r[a, c] + r[b, c] <= 2
  spare[a, b] for a in 1..6, b in a + 1..6: r[a, b] <= 1
expect: {status: infeasible}
