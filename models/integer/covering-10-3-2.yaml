title: The covering number C(10, 3, 2) is 17
source: M. K. Fort and G. A. Hedlund, Minimal coverings of pairs by triples
kind: lp
# The fewest triples of v points such that each pair of points lies in one of them.
params: {v: 10}
variables:
  binary: x[a, b, c] for a in 1..v, b in a + 1..v, c in b + 1..v
minimize: sum(x[a, b, c] for a in 1..v, b in a + 1..v, c in b + 1..v)
constraints:
  pair[a, b] for a in 1..v, b in a + 1..v: >-
    sum(x[c, a, b] for c in 1..a - 1) + sum(x[a, c, b] for c in a + 1..b - 1)
    + sum(x[a, b, c] for c in b + 1..v) >= 1
expect: {value: 17}
