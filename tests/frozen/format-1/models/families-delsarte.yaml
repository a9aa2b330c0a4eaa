kind: lp
title: Delsarte's bound on the size of a binary code
params: {n: 24, d: 8}   # the length and the least distance
define:
  weights: set(0, i for i in d..n)
  # The Krawtchouk polynomials, by their recurrence.
  K(k, i): if k < 1 then binom(0, k)
           else ((n - 2i) K(k - 1, i) - (n - k + 2) K(k - 2, i)) / k
variables:
  nonnegative: A[i] for i in weights   # the distance distribution
maximize: sum(A[i] for i in weights)
constraints:
  origin: A[0] = 1
  krawtchouk[k] for k in 1..n: sum(K(k, i) A[i] for i in weights) >= 0
expect: {value: 4096}
