kind: potential
title: A row of M Kayles stones lasts at most 3/4 M moves
assumes:
  - "The row is cut into pairs. A move takes one stone or two neighbours, so it meets at most two pairs."

components:
  pair: {reply: empty}
  single: {move: empty, reply: empty, degrade: empty}
  empty: {dead: true}
top: pair
spills:
  - pair: empty
  - pair: single
  - 2 pair: 2 single
start:
  pair: M/2

expect: {value: 3/4}
