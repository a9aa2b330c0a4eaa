kind: lp
title: A ray within one option

variables: {nonnegative: [x, y]}
maximize: x
constraints:
  far: x <= 3 or y >= x + 1
