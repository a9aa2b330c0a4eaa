# A place that pays nothing, and one that is forbidden.
kind: hide-and-seek
payoffs:
  - [1/2, "-"]
  - [3, 0]
