# Under the golden pagoda the whole half-plane weighs just as much as one man on level 5.
kind: solitaire-army
title: No solitaire army reaches level 5
source: David Howard, A Study of Combinatorial Games
level: 5
expect:
  reachable: false
