kind: lp
title: The factor-revealing LP of greedy facility location
source: Jain, Mahdian and Saberi, A new greedy approach for facility location problems
params: {k: 10}   # the clients of one star
variables:
  nonnegative:
    - f
    - a[i] for i in 1..k
    - d[i] for i in 1..k
    - r[j, i] for i in 1..k, j in 1..i - 1
    - g[j, i] for i in 1..k, j in 1..k
maximize: sum(a[i] for i in 1..k)
constraints:
  cost: f + sum(d[i] for i in 1..k) = 1
  order[i] for i in 1..k - 1: a[i] <= a[i + 1]
  mono[j, i] for i in 1..k - 1, j in 1..i - 1: r[j, i + 1] <= r[j, i]
  triangle[j, i] for i in 1..k, j in 1..i - 1: a[i] <= r[j, i] + d[i] + d[j]
  offer[j, i] for i in 1..k, j in 1..k: (if j < i then r[j, i] else a[i]) - d[j] <= g[j, i]
  open[i] for i in 1..k: sum(g[j, i] for j in 1..k) <= f
expect: {value: 7769/5040}
