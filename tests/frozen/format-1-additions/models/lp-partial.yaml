title: A point and a bound that do not meet
kind: lp
variables:
  binary: [x, y, z]
maximize: x + y + z
constraints: {a: x + y <= 1, b: y + z <= 1, c: x + z <= 1}
expect: {value: '<= 2'}
