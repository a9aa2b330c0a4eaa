kind: hide-and-seek
title: König's case of hide-and-seek
source: The game is from the lecture notes on Hackenbush and hide-and-seek
# Two lines cover the safe places (the 1s), and two of those share no line.
places:
  - [1, 1, 1]
  - [1, 0, 0]
  - [1, 0, 0]
expect: {value: 1/2}
