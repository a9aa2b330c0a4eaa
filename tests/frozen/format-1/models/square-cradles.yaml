kind: potential
title: The destructor holds the game to 9/16 of the board
source: The square-filling thesis, chapter 3, Theorem 3
assumes:
  - "cluster-geometry: on a board with even sides, clusters change only as these rules say (Lemmas 2 to 5, Claims 3 and 4)."
  - "cradle-geometry: cradles have only these types, and change only as these rules say (Lemmas 6 to 8, Claim 5)."
  - "cradle-pairing: when the last intact cluster goes, the clusters can be grouped into a position that these rules reach in as many moves (Claim 6, amended: play shows that its grouping can leave a move two diagonal clusters, so we assume only that one of those has type at most 2)."

components:
  intact:                # type 4: one move can cover all four points of the cluster
    reply: cluster[0]
  cluster:               # any other cluster, by the most moves that still fit into it
    coordinates: {n: 0..3}
    dead: n = 0
    move: n' < n
    reply: n' < n and n' <= 1     # Claim 4
    degrade: n' < n
  cradle:                # m moves fit, s side moves are legal and q have been made
    coordinates: {m: 0..6, s: 0..2, q: 0..2}
    where:
      - s + q <= 2 and s <= m
      - m <= 4 + s                        # Claim 5
      - q = 0 or m <= 3                   # Lemma 6
      - q <= 1 or m <= 1                  # Lemma 7
      - q != 1 or s != 0 or m <= 2        # Lemma 8
    dead: m = 0
    move:
      - m' < m and s' <= s and q' = q     # a plain move
      - m' < m and s' < s and q' = q + 1  # a side move
    reply:
      - s = 0 and m' < m and s' = 0 and q' = q
      - m' < m and s' < s and q' = q + 1
    degrade: m' <= m and s' <= s and q' = q
top: intact
spills:
  - intact: cluster[3]
  - 2 intact: cradle[6,2,0]
  - 3 intact: cradle[6,2,0] + cluster[3]
  - 4 intact: 2 cradle[6,2,0]
  # Not in the thesis, but seen on the real board: two clusters that meet only at a corner,
  # because the destructor has covered the other two. It changes no bound.
  - 2 intact: cluster[3] + cluster[2]
start:
  intact: M/4            # M is the area of the board

board: cradles
expect: {value: 9/16, least: 9/16, constant_second: 5/4}
