kind: positional
sets: [[a, b, c], [c, d, e], [a, d, f]]
bias: [2, 1]
first: breaker
start: {maker: [a]}
method: search
