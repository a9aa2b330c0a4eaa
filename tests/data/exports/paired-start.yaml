# A pairing from a given position, in which Breaker has met one set already.
kind: positional
sets: [[a, b, c], [a, d, e], [a, f, g]]
start: {maker: [a], breaker: [g]}
bias: [1, 2]
method: pairing
