kind: potential
title: Table 3.1 as printed fails one row, by 1/8
source: The square-filling thesis, chapter 3, Table 3.1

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
start:
  intact: M/4            # M is the area of the board

table:
  intact: {potential: 9/4, temperature: 5/2}
  cluster[3]: {potential: 5/2, temperature: 1}
  cluster: {potential: n, temperature: 0}
  cradle[3,1,1]: {potential: 2.5, temperature: 1}
  cradle[5,1,0]: {potential: 4.5, temperature: 2}
  cradle[5,2,0]: {potential: 4.5, temperature: 1.75}
  cradle[6,2,0]: {potential: 4.5, temperature: 2}
  cradle: {potential: m, temperature: 0}

expect: {valid: false, failing_rows: 1, shortfall: 1/8}
