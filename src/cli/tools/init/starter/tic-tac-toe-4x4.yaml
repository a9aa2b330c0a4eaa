kind: positional
title: Maker cannot complete a line on a 4 × 4 board
board: {n: 4, d: 2}   # try: boundcert play models/tic-tac-toe-4x4.yaml --against human
expect: {winner: breaker}
