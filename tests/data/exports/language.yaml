kind: game
title: Every operator and function, in a game with one play
# Each sample is the argument of a position. If Coq got another value, it would find no row for it.
params: {n: 4}
data:
  price: {bread: 2, "a  b *) (*": 3.5}
define:
  G: cycle_graph(n)
  twice(G): 2 G
  odd(k): k != 0 and not odd(k - 1)
  same(x, x): x
  samples: >
    [1/3 + 1/6 - 2, -n, 2^-2, (2/3)^3, -7 div 2, -7 mod 3, 7 mod (-3), 7/2 mod 1, n!,
    abs(-1/2), floor(-1/2), ceil(1/2), gcd(-4, 6), binom(5, 2), binom(1/2, 2), binom(3, -1), sqrt(n),
    sum(1..n), prod(2, 3, k for k in 1..2), min(3, 1/2, 2), max([3, 5, 2]), size(G), size(3..1),
    count(odd(k) for k in 1..5), all(true, 1 > 2), any(k in {3} for k in 1..n),
    1 < 2 <= 2, 3 >= 4 or 1 not in 1..n, 1 = 1 implies 2 = 3, {1} subset 1..2, [1, 2] < [1, 2, 0],
    {3, 1, 3} union [2, 1], (1..n) intersect {0, 2}, (1..n) without G[1],
    sort(3, -1, 3, 1/2), sort("b", "B", "ab", "a"), {{2}, {1, 3}, {}, {1}}, {true, false},
    subsets(1..3), subsets([3, 1, 2], 2), tuples([2, 1], 2), permutations([2, 1, 2]),
    append([1], 2), insert_at([1, 2], 3, 0), replace_at([1, 2], 1, 0), remove_at([1, 2, 3], 2),
    reverse(1..3), index_of([5, 6, 6], 6), [[1, 2], [3, 4]][2, 1], price, price[bread],
    argmin(abs(k - 5/2) for k in 1..n), argmax(i j for i in 1..2, j in 1..3 where i + j < 5),
    [a - c for (a, (b, c)) in [(1, (2, 3)), (5, {7, 6})], let d = b where d > 0],
    (let m = n + 1, (p, q) = (m, 2) in if p > q then p q else 0), twice(3), same(1, 2),
    closure(w for v in {1}, w in G[v]), {stop, shown(1, 2)}]
objective: total
start: shown(0, 0)
positions:
  shown(i, sample):
    player: max
    moves:
      - {if: i < size(samples), to: "shown(i + 1, samples[i + 1])", pays: 1}
      - {if: i = size(samples), to: stop}
  stop: {final: 1/2}
