(* The seeker picks a line and the hider a place, where rows and columns count from 1. The seeker
   gains the place's payoff if it lies on his line. *)
Inductive line := Row (i : N) | Column (j : N).
Inductive place := Place (i j : N) (gain : Q).

Definition payoff (l : line) (c : place) : Q :=
  match l, c with
  | Row k, Place i _ gain => if N.eqb k i then gain else 0
  | Column k, Place _ j gain => if N.eqb k j then gain else 0
  end.
