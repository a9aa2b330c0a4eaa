kind: hide-and-seek
title: Hide-and-seek on a 3 × 3 board
source: The game is from the lecture notes on Hackenbush and hide-and-seek
payoffs:
  - [1, 2, 3]
  - [2, 4, 6]
  - [3, 1, 5]
expect: {value: 6/13}
