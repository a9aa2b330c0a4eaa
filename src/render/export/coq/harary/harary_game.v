(* A motion may swap the coordinates, and then negate either, and then it shifts the plane. *)
Record motion := Motion { swaps : bool; negates_x : bool; negates_y : bool; shift : cell }.

Definition move (g : motion) (c : cell) : cell :=
  let (x, y) := if swaps g then (snd c, fst c) else c in
  ((if negates_x g then - x else x) + fst (shift g), (if negates_y g then - y else y) + snd (shift g)).

(* Whether a copy of a shape may be turned and reflected, or only shifted. *)
Inductive copies := Turned | Shifted.

Definition allowed (how : copies) (g : motion) : bool :=
  match how with Turned => true | Shifted => negb (swaps g || negates_x g || negates_y g) end.

Definition contains (how : copies) (shape cells : list cell) : Prop :=
  exists g, allowed how g = true /\ incl (map (move g) shape) cells.

(* Maker and Breaker take turns to claim a free cell of the plane, and Maker is to move. *)
Definition free (maker breaker : list cell) (c : cell) : Prop := ~ In c maker /\ ~ In c breaker.

(* Maker can claim a copy of the shape in finitely many moves. *)
Inductive builds (how : copies) (shape maker breaker : list cell) : Prop :=
| Built : contains how shape maker -> builds how shape maker breaker
| Claim x :
    free maker breaker x ->
    (forall y, free (x :: maker) breaker y -> builds how shape (x :: maker) (y :: breaker)) ->
    builds how shape maker breaker.

(* Breaker can keep him from that for ever. *)
CoInductive blocks (how : copies) (shape maker breaker : list cell) : Prop :=
| Answer :
    ~ contains how shape maker ->
    (forall x, free maker breaker x ->
       exists y, free (x :: maker) breaker y /\ blocks how shape (x :: maker) (y :: breaker)) ->
    blocks how shape maker breaker.

Definition winner (how : copies) (shape : list cell) : Prop := builds how shape [] [].
Definition loser (how : copies) (shape : list cell) : Prop := blocks how shape [] [].
