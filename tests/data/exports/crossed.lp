Minimize
 cost: x
Subject To
 c: x + y >= 0
Bounds
 3 <= y <= 2
End
