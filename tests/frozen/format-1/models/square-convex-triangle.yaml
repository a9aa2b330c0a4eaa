kind: convex-piece
title: Filling a board with translates of a triangle
source: The square-filling thesis, chapter 5, Theorem 5

piece: [[0, 0], [1, 0], [0, 1]]
squares_per_pocket: 12    # Claim 10

# The symmetrised triangle is a hexagon. It reaches beyond all sides of a largest
# parallelogram only if a corner of that lies inside an edge.
expect: {share: 1/96, ratio: 3/2, in_xi: true}
