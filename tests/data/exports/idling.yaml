kind: game
title: A ratio with chance, and with moves that take nothing
objective: mean
start: toss(2)
positions:
  toss(left):
    player: chance
    moves:
      - {weight: 3, takes: 0, to: toss(2)}
      - {takes: 0, to: if left = 0 then pay else toss(left - 1)}
  pay:
    player: min
    moves:
      - {pays: 3, takes: 2, to: toss(2)}
      - {pays: 2, takes: 1, to: toss(1)}
expect: {value: 3/2}
