kind: lp
variables: {nonnegative: [x, y], integer: [x, y], binary: b}
maximize: 5 x + 4 y + b
constraints:
  wood: 2 x + y <= 4
  labour: 0 <= x + 3 y + b <= 6
claims: {holds: x + y <= 2, fails: x = y}
expect: {fails: false}
