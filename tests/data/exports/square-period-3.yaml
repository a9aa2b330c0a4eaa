kind: square-game
title: An odd period, a node without a partner, and windows that leave the first period
constructor:
  period: 3
  pairs:
    - [[0, 0], [1, 1]]
    - [[1, 0], [0, 1]]
    - [[2, 1], [1, 2]]
    - [[-1, 0], [0, -1]]
  windows:
    - nodes: [[0, 0], [1, 1], [1, 0], [0, 1]]
    - nodes: [[2, 1], [1, 2], [1, 1], [2, 2]]
    - nodes: [[-1, 0], [0, -1], [0, 0], [-1, -1]]
  tau: 17/8
  kappa: 1/8
