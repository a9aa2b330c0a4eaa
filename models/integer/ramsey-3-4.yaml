title: The Ramsey number R(3, 4) is 9
source: R. E. Greenwood and A. M. Gleason, Combinatorial relations and chromatic graphs
kind: lp
# The edges among n points are red or blue. The last point may be left out, and the objective is
# 1 more than the most points that have no red triangle and no blue K4.
params: {n: 9}
variables:
  binary:
    - r[a, b] for a in 1..n, b in a + 1..n
    - last
maximize: n + last
constraints:
  t[a, b, c] for a in 1..n, b in a + 1..n, c in b + 1..n: r[a, b] + r[a, c] + r[b, c] <= 2
  k[a, b, c, d] for a in 1..n, b in a + 1..n, c in b + 1..n, d in c + 1..n: >-
    r[a, b] + r[a, c] + r[a, d] + r[b, c] + r[b, d] + r[c, d] >= (if d = n then last else 1)
expect: {value: 9}
