kind: lp
title: The optimum as a function of the wood

params: {t: 4}
vary: t = -1..10
variables: {nonnegative: [x, y]}
maximize: x + y + 1
constraints: {wood: 2 x + y <= t, labour: x + 3 y <= 6}
