kind: voronoi
title: The Voronoi game on the circle, strategy against strategy
source: David Howard, A Study of Combinatorial Games, chapter 3

# Black starts. A list of sites under `black` or `white` takes the place of that strategy.
params: {n: 3, eps: 1/100}
sites: n
epsilon: eps

expect: {white_share: 901/1800, winner: white}
