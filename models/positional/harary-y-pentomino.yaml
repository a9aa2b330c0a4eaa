# Draw any polyomino here, with X for a cell and . for a gap.
kind: harary
title: Maker can claim the Y pentomino
source: András Pluhár, Generalized Harary Games, introduction
shape: |
  XXXX
  .X..
expect:
  winner: maker
