kind: counter-game
title: The constructor fills 33/64 of the board
source: The square-filling thesis, chapter 2, Theorem 1
assumes:
  - "counter-abstraction: on a board whose sides are multiples of 4, the moves of every play against the four-phase constructor can be counted as moves of this game (Lemma 1, Claims 1 and 2, with the move 0 added)."

# M is the area of the board. Try another lemma with `-p B_D=1/16`.
params:
  B_D: 1/8      # Lemma 1: at most two D-tiles in a 4 x 4 field
  B_V: 1/16     # one first V-move in a field
counters:
  V: B_V * M    # fields without a V-move
  D: B_D * M    # D-tiles
  E: M/4        # active even tiles
  O: M/4        # active odd tiles
  G: M/2        # active general tiles
terminal: [E, O, G]

phases: [E, DG, O, G]
# The thesis omits 0, a move that meets only passive tiles. It happens, and changes no bound.
moves: [VEOGG, DEOGG, EOG, EO, VEGG, DEGG, DOGG, DGG, EG, OG, G, E, O, DG, 0]

board: constructor
expect: {value: 33/64, constant_first: 0, constant_second: -7/8}
