# The relaxation gives more, and the bound needs splits and rounding.
kind: lp
variables:
  nonnegative: [x, y, z]
  integer: [x, y, z]
maximize: 5 x + 4 y - z + 1/2
constraints:
  wood: 6 x + 4 y - z <= 25
  labour: x + 2 y <= 6.5
  band: -1 <= x - y - z/3 <= 7/2
claims:
  strict: x + y < 7
  rounded: x + 2 y <= 6
  above: 3 x + z > -1/2
  chain: 0 <= y <= 3
  wrong: x <= 1
  wrong_strictly: y > 0
expect: {wrong: false, wrong_strictly: false}
