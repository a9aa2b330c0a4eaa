# Men start on the cells with y <= 0, and one of them is to reach (0, level).
# The golden pagoda shows that 19 men are needed. A case split adds the twentieth.
kind: solitaire-army
title: The solitaire army needs 20 men to reach level 4
source: David Howard, A Study of Combinatorial Games
params:
  level: 4
level: level
expect:
  men: 20
  reachable: true
