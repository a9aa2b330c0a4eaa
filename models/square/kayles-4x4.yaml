kind: small-game
title: Two-dimensional Kayles on one field
source: The square-filling thesis, section 1.2

# A move takes one free tile, two neighbouring ones, or four that form a square.
game: kayles
params: {width: 4, height: 4}
size: [width, height]

# The thesis quotes 9/16 of the tiles. That is exact here only if the destructor starts.
expect: {constructor_first: 10, destructor_first: 9}
