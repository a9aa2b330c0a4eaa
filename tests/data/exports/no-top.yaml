# No top type, and a start with two types and a constant.
kind: potential
components:
  heap:
    coordinates: {n: 0..3}
    dead: n = 0
    move: n' = n - 1
    reply: n' = n - 2 or n = 1 and n' = 0
start:
  heap[3]: M/3 + 1
  heap[1]: 2
