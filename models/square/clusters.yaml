kind: potential
title: The destructor holds the game to 3/5 of the board
source: The square-filling thesis, chapter 3, Theorem 2
assumes:
  - "cluster-geometry: on a board with even sides, clusters change only as these rules say (Lemmas 2 to 5, Claims 3 and 4)."

components:
  intact:                # type 4: one move can cover all four points of the cluster
    reply: cluster[0]
  cluster:               # any other cluster, by the most moves that still fit into it
    coordinates: {n: 0..3}
    dead: n = 0
    move: n' < n
    reply: n' < n and n' <= 1     # Claim 4
    degrade: n' < n
top: intact
spills:                  # Claim 3
  - intact: cluster[3]
  - 2 intact: 2 cluster[3]
  - 3 intact: 3 cluster[3]
  - 4 intact: 4 cluster[3]
start:
  intact: M/4            # M is the area of the board

# The thesis' potentials. The prover finds the temperatures.
table:
  intact: {potential: 12/5}
  cluster[3]: {potential: 5/2}
  cluster: {potential: n}

board: clusters
expect: {value: 3/5, least: 3/5, constant_second: 7/5}
