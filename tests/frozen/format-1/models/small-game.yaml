kind: small-game

game: kayles
params: {width: 3, height: 2}
size: [width, height]

