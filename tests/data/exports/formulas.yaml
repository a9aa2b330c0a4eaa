kind: lp
title: Three points a unit apart, one of them whole

variables: {free: [a, b, c], integer: [c]}
define:
  apart(x, y): abs(x - y) >= 1
minimize: max(a, b, c) - min(a, b, c)
constraints:
  spread: apart(a, b) and apart(b, c) and apart(a, c)
  low: c/2 > 0 or c < -5 and a = 0
claims:
  wide: max(a, b, c) - min(a, b, c) >= 2
  wider: max(a, b, c) - min(a, b, c) > 2
  whole: c >= 1 or c <= -6
  plain: 1 < 2
expect: {wider: false}
