kind: hackenbush
title: Green Hackenbush on the Petersen graph
source: The lecture notes on Hackenbush and hide-and-seek

root: a
edges: [
  [a, b], [b, c], [c, d], [d, e], [e, a],   # the outer cycle
  [a, A], [b, B], [c, C], [d, D], [e, E],   # the spokes
  [A, C], [C, E], [E, B], [B, D], [D, A]]   # the inner star

# A table of all positions, so neither the colon nor the fusion principle is assumed.
method: table

expect: {value: 1, winner: first}
