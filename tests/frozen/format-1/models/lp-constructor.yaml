kind: lp
title: The constructor's linear program
source: The square-filling thesis, chapter 2 and Appendix A
params:
  M: 1       # the area of the board
  B_D: M/8   # how many D-tiles there can be (Lemma 1)
variables:
  # F counts the constructor's moves by phase, X the destructor's by the tiles that they take.
  nonnegative: [F_E, F_D, F_O, F_G,
                X_VEOGG, X_DEOGG, X_EOG, X_EO, X_VEGG, X_DEGG, X_EG, X_E,
                X_DOGG, X_DGG, X_OG, X_O, X_G]
define:
  even: X_VEOGG + X_DEOGG + X_EOG + X_EO + X_VEGG + X_DEGG + X_EG + X_E
minimize: 2 (F_E + F_D + F_O + F_G)
constraints:
  # Each kind of tile is used up.
  E: F_E + even = M/4
  D: F_D + X_DEOGG + X_DEGG + X_DOGG + X_DGG = B_D
  O: F_O + X_VEOGG + X_DEOGG + X_EOG + X_EO + X_DOGG + X_OG + X_O = M/4
  G: F_G + F_D + X_EOG + X_EG + X_OG + X_G
     + 2 (X_VEOGG + X_DEOGG + X_VEGG + X_DEGG + X_DOGG + X_DGG) = M/2
  # A field has one first V-move.
  V: X_VEOGG + X_VEGG <= M/16
  # The destructor has no more moves than the constructor, up to the end of each phase.
  phase 1: even <= F_E
  phase 2: even + X_DOGG + X_DGG <= F_E + F_D
  phase 3: even + X_DOGG + X_DGG + X_OG + X_O <= F_E + F_D + F_O
  phase 4: even + X_DOGG + X_DGG + X_OG + X_O + X_G <= F_E + F_D + F_O + F_G
expect: {value: 33/64}
