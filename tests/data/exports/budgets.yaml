# Budgets with constants, and one that is no whole number.
kind: counter-game
counters: {a: M/3 + 2, b: M/2, c: M/7 + 1/2}
terminal: [a, b]
phases: [a, b]
moves: [a + b + c, 2 b + c, a, b]
