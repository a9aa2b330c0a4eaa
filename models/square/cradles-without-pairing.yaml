kind: potential
title: Without Claim 6, cradles hold the game to 7/12 of the board
source: The square-filling thesis, chapter 3, Theorem 3 without Claim 6
assumes:
  - "cluster-geometry: on a board with even sides, clusters change only as these rules say (Lemmas 2 to 5, Claims 3 and 4)."
  - "cradle-geometry: cradles have only these types, and change only as these rules say (Lemmas 6 to 8, Claim 5)."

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
  - 2 intact: 2 cluster[3]   # two clusters that meet only at a corner, which Claim 6 rules out
start:
  intact: M/4            # M is the area of the board

play: false              # `check` plays these types in cradles.yaml
expect: {value: 7/12, least: 7/12}
