(* A motion may swap the coordinates, and then negate either, and then it shifts the plane. *)
Record motion := Motion { swaps : bool; negates_x : bool; negates_y : bool; shift : cell }.

Definition move (g : motion) (c : cell) : cell :=
  let (x, y) := if swaps g then (snd c, fst c) else c in
  ((if negates_x g then - x else x) + fst (shift g),
    (if negates_y g then - y else y) + snd (shift g)).

(* Whether a copy of a shape may be turned and reflected, or only shifted. *)
Inductive copies := Turned | Shifted.

Definition allowed (how : copies) (g : motion) : bool :=
  match how with Turned => true | Shifted => negb (swaps g || negates_x g || negates_y g) end.

Definition contains (how : copies) (shape cells : list cell) : Prop :=
  exists g, allowed how g = true /\ incl (map (move g) shape) cells.

Definition winner (how : copies) (shape : list cell) : Prop := builds (contains how shape) [] [].
Definition loser (how : copies) (shape : list cell) : Prop := blocks (contains how shape) [] [].
