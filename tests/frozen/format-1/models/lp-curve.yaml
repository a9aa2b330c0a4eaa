kind: lp
params: {W: 4}
variables: {nonnegative: [x, y]}
maximize: x + y
constraints: [2 x + y <= W, x + 3 y <= 6]
vary: W = -1..20
