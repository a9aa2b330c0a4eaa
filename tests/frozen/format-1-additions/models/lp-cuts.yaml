title: Lot sizing with set-up costs and a capacity
kind: lp
variables:
  binary: y[t] for t in 1..9
  nonnegative: ["x[t] for t in 1..9", "s[t] for t in 0..9"]
minimize: sum((30 + 7 t mod 11) y[t] + 3/2 s[t] for t in 1..9)
constraints:
  start: s[0] = 0
  flow[t] for t in 1..9: s[t - 1] + x[t] - s[t] = 5 + t^2 mod 7
  open[t] for t in 1..9: x[t] <= 19 y[t]
  crew: sum((2 + t mod 3) y[t] for t in 1..9) <= 13
