kind: game
title: Draw from an urn for as long as you like; red gains 1 and black loses 1
objective: total
start: choose(2, 2)
positions:
  choose(red, black):
    player: max
    moves:
      - {to: stop}
      - {if: red + black > 0, to: "draw(red, black)"}
  draw(red, black):
    player: chance
    moves:
      - {if: red > 0, weight: red, pays: 1, to: "choose(red - 1, black)"}
      - {if: black > 0, weight: black, pays: -1, to: "choose(red, black - 1)"}
  stop: {}
expect: {value: 2/3}
