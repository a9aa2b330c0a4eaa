kind: counter-game
title: Without V-moves counted, the constructor fills 15/32 of the board
source: The square-filling thesis, chapter 2, without the counter V
assumes:
  - "counter-abstraction: on a board whose sides are multiples of 4, the moves of every play against the four-phase constructor can be counted as moves of this game (Lemma 1 and Claim 2, with the move 0 added)."

# As constructor.yaml, but a move that takes an even and two general tiles costs nothing more.
params:
  B_D: 1/8
counters:
  D: B_D * M
  E: M/4
  O: M/4
  G: M/2
terminal: [E, O, G]

phases: [E, DG, O, G]
# The thesis omits 0, a move that meets only passive tiles. It happens, and changes no bound.
moves: [EOGG, DEOGG, EOG, EO, EGG, DEGG, DOGG, DGG, EG, OG, G, E, O, DG, 0]

board: constructor
expect: {value: 15/32}
