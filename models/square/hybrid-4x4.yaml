kind: small-game
title: The hybrid of Kayles and the square-filling game on one field
source: The square-filling thesis, section 6.1

# A move obstructs an active tile, or makes passive two neighbouring tiles or four that
# form a square, of which none is obstructed and some is active.
game: hybrid
params: {width: 4, height: 4}
size: [width, height]

expect: {constructor_first: 9, destructor_first: 9}
