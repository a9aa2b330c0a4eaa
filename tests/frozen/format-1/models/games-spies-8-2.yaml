# The median strategy shows that r - 2 spies suffice. The search finds a win against 5 spies
# from this opening, which also bounds other numbers of revolutionaries: try -p r=7 or -p r=16.
kind: spies
title: Eight revolutionaries need six spies
source: David Howard, A Study of Combinatorial Games
params:
  r: 8
revolutionaries: r
meeting: 2
opening:
  - [-3, 3]
  - [3, 3]
  - [-1, 1]
  - [1, 1]
  - [-1, -1]
  - [1, -1]
  - [-3, -3]
  - [3, -3]
expect:
  spies: 6
