(* A cell is a square, or else a triangle, which points up if it is even. *)
Definition is_even (c : cell) : bool := Z.even (fst c + snd c).

Definition corners (triangle : cell) : list cell :=
  let (x, y) := triangle in
  if is_even triangle then [(x - 1, y); (x + 1, y); (x, y + 1)]
  else [(x, y); (x + 1, y + 1); (x - 1, y + 1)].

(* The king moves to another triangle that shares a corner. *)
Definition king_move (from to : cell) : Prop :=
  from <> to /\ exists corner, In corner (corners from) /\ In corner (corners to).

(* The angel has one list of offsets for the even squares, and one for the odd. *)
Definition angel_move (even odd : list cell) (from to : cell) : Prop :=
  In (fst to - fst from, snd to - snd from) (if is_even from then even else odd).

Definition copies_king (even odd : list cell) : Prop :=
  exists square : cell -> cell, (forall a b, square a = square b -> a = b) /\
    forall from to, king_move from to -> angel_move even odd (square from) (square to).
