# The finite ingredients of the paper. That the angel wins is the paper's theorem, and no result here.
kind: angel
title: An angel of strength 14 can copy the king of the triangular lattice
source: Johan Wästlund, A weaker winning angel
# The 5 by 3 rectangle without its centre.
moves: "[(x, y) for x in -2..2, y in -1..1 where (x, y) != (0, 0)]"
# Lemma 4.4, on all connected sets of up to 12 triangles.
perimeter: 12
# Example 3.1: layers of 6 cells, and walls 7 layers to each side of the king.
trap: {cells: 6, inner: 7, outer: 7}
assumes:
  - In Example 3.1 each layer has at most 6 triangles, and a king's move changes the layer by at most 1.
expect:
  strength: 14
  copies_king: true
  king_strength: 12
  perimeter_excess: 2
  trap_moves: 90
