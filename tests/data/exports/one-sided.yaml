kind: lp
title: Multipliers that are not the best

variables: {nonnegative: [x, y]}
maximize: x + y
constraints: {wood: 2 x + y <= 4, labour: x + 3 y <= 6}
witness: {dual: {wood: 1}}
