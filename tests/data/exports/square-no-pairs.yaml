kind: square-game
title: A constructor who answers no move
constructor: {period: 1, pairs: [], windows: []}
