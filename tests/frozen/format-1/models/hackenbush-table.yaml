kind: hackenbush
root: ground
edges: [[ground, a], [a, b], [a, b]]
method: table
