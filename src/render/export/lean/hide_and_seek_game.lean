/- The seeker picks a line and the hider a place, where rows and columns count from 1. The seeker
gains the place's payoff if it lies on his line. -/
inductive Line | Row (i : Nat) | Column (j : Nat)
inductive Cell | Place (i j : Nat) (gain : Rat)
open Line Cell

def payoff : Line → Cell → Rat
  | Row k, Place i _ gain => if k = i then gain else 0
  | Column k, Place _ j gain => if k = j then gain else 0
