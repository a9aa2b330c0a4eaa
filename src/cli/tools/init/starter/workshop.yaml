kind: lp
title: A workshop
variables:
  nonnegative: [tables, chairs]
maximize: tables + chairs
constraints:
  wood: 2 tables + chairs <= 4
  labour: tables + 3 chairs <= 6
expect: {value: "<= 3"}
