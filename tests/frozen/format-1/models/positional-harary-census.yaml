# Which polyominoes can Maker claim on the infinite board? The checker lists the shapes itself.
# The one shape left unknown is Snaky, XXXX./...XX, which the paper leaves open too.
kind: harary
title: Harary's game for all polyominoes of up to six cells
source: András Pluhár, Generalized Harary Games, introduction
params:
  n: 6
census: n
symmetries: all   # or translations
expect:
  winners: 11
  minimal_losers: 12
  unknown: 1
