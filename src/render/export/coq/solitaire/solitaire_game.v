Inductive direction := Up | Down | Left | Right.

Definition next (d : direction) (c : cell) : cell :=
  let (x, y) := c in
  match d with Up => (x, y + 1) | Down => (x, y - 1) | Left => (x - 1, y) | Right => (x + 1, y) end.

(* A position is a list of the cells that hold a man. A man jumps over a neighbour, who is taken
   off, and lands in an empty hole. *)
Inductive jump (hole : cell -> Prop) (men : list cell) : list cell -> Prop :=
| Jump from d others :
    Permutation men (from :: next d from :: others) ->
    hole (next d (next d from)) -> ~ In (next d (next d from)) others ->
    jump hole men (next d (next d from) :: others).

(* Finitely many jumps lead from one position to another. *)
Definition leads_to (hole : cell -> Prop) : list cell -> list cell -> Prop :=
  clos_refl_trans_1n (list cell) (jump hole).
