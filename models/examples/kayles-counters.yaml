kind: counter-game
title: A row of M Kayles stones lasts at least 3/4 M moves
assumes:
  - "A move takes one stone or two neighbours, so at most one stone of each parity."

counters:
  even: M/2
  odd: M/2
phases: [even, odd]
moves: [even + odd, even, odd]

expect: {value: 3/4}
