kind: lp
title: The fractional chromatic number of a Kneser graph
params: {n: 5, k: 2}
define:
  V: subsets(1..n, k)   # vertex v is the set V[v], and disjoint sets are adjacent
  near(v): set(u for u in 1..size(V) where u = v or V[u] intersect V[v] = {})
  # A maximal independent set within P holds the least vertex of P, or a neighbour of it.
  maximal(P): if P = {} then {{}}
    else set(I union {v} for v in P intersect near(min(P)), I in maximal(P without near(v)))
  independent: maximal(1..size(V))
variables:
  nonnegative: s[I] for I in independent
minimize: sum(s[I] for I in independent)
constraints:
  cover[v] for v in 1..size(V): sum(s[I] for I in independent where v in I) >= 1
expect: {value: 5/2}
