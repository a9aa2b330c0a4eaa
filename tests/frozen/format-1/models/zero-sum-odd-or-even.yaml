kind: matrix-game
title: Odd or even
# Both show one finger or two. The row player wins the total if it is even, and pays it if not.
rows: [one, two]
columns: [one, two]
payoffs:
  - [2, -3]
  - [-3, 4]
expect: {value: -1/12}
