kind: lp
title: The fractional chromatic number of a Kneser graph
params: {n: 5, k: 2}
define:
  V: subsets(1..n, k)   # two vertices are adjacent if they are disjoint
  meeting(v): set(u for u in V where u != v and u intersect v != {})
  # Bron and Kerbosch's search: each maximal way to extend S from P, with nothing from X.
  grow(S, P, X): if P = {} then (if X = {} then {S} else {})
    else set(I for v in P for I in grow(S union {v}, set(u for u in P intersect meeting(v) where (0, u) > (0, v)),
      set(u for u in (X union P) intersect meeting(v) where u in X or (0, u) < (0, v))))
  independent: grow({}, set(V), {})
variables:
  nonnegative: s[I] for I in independent
minimize: sum(s[I] for I in independent)
constraints:
  cover[v] for v in V: sum(s[I] for I in independent where v in I) >= 1
expect: {value: 5/2}
