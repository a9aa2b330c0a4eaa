kind: polygon-board
title: The square-filling game on a triangular board
source: The square-filling thesis, chapter 4, Theorem 4

outline: [[0, 0], [1, 0], [0, 1]]

# What the two strategies secure on the 4 x 4 fields that lie wholly inside the board.
# A cut field adds at most one D-tile, and holds at most 16 moves.
field: 4
lower: {share: 33/64, per_cut_field: 1, constant: 1}
upper: {share: 9/16, per_cut_field: 16, constant: 5/4}

params: {eps: 1/100, q: 40}
epsilon: eps
count_at: q

assumes:
- "counter-abstraction: against the constructor's strategy, the move counts of a real play satisfy the rows of the counter game (Lemma 1, Claims 1 and 2)."
- "cluster-geometry: moves change clusters only as the cluster model says (Lemmas 2 to 5, Claims 3 and 4)."
- "cradle-geometry: moves change cradles only as the cradle model says (Lemmas 6 to 8, Claim 5)."
- "cradle-pairing: clusters can be paired into cradles after the fact (Claim 6)."

expect: {scale: 3210, inner_fields: 45, cut_fields: 10}
