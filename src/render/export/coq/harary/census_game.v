(* A polyomino grows from one cell, by a new neighbour at a time. *)
Definition neighbours (c : cell) : list cell :=
  let (x, y) := c in [(x + 1, y); (x - 1, y); (x, y + 1); (x, y - 1)].

Inductive polyomino : list cell -> Prop :=
| one_cell c : polyomino [c]
| one_more shape c new :
    polyomino shape -> In c shape -> In new (neighbours c) -> ~ In new shape ->
    polyomino (new :: shape).

Definition congruent (shape other : list cell) : Prop :=
  exists g, Permutation shape (map (move g) other).
