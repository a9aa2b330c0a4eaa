kind: lp
title: Shannon's inequalities do not imply Zhang and Yeung's
define:
  N: 1..4
  H(S): if S = {} then 0 else h[S]
  I(A, B, C): H(A union C) + H(B union C) - H(A union B union C) - H(C)   # I(A; B | C)
variables:
  nonnegative: h[S] for S in subsets(N) where S != {}   # the joint entropies
# The slack of the inequality, which real entropies keep at 0 or more.
minimize: I({1}, {2}, {}) + I({1}, {3, 4}, {}) + 3 I({3}, {4}, {1}) + I({3}, {4}, {2})
          - 2 I({3}, {4}, {})
constraints:
  monotone[i] for i in N: H(N) >= H(N without {i})
  submodular[i, j, S] for (i, j) in subsets(N, 2), S in subsets(N without {i, j}):
    I({i}, {j}, S) >= 0
expect: {status: unbounded}
