(* The number of king's steps between two cells. *)
Definition steps (a b : cell) : Z := Z.max (Z.abs (fst a - fst b)) (Z.abs (snd a - snd b)).

(* Each piece makes a king's step, or stays. Cells may be shared. *)
Definition moves : list cell -> list cell -> Prop := Forall2 (fun a b => steps a b <= 1).

Definition crowd (c : cell) (pieces : list cell) : nat :=
  length (filter (fun a => steps a c =? 0) pieces).

(* [k] revolutionaries share a cell that has no spy. *)
Definition unguarded (k : nat) (rebels spies : list cell) : Prop :=
  exists c, (k <= crowd c rebels)%nat /\ crowd c spies = O.

(* The spies have just moved, and the revolutionaries can force an unguarded meeting. *)
Inductive meet (k : nat) (rebels spies : list cell) : Prop :=
| Met : unguarded k rebels spies -> meet k rebels spies
| Move next :
    moves rebels next -> (forall reply, moves spies reply -> meet k next reply) ->
    meet k rebels spies.

(* The spies can prevent that for ever. *)
CoInductive guard (k : nat) (rebels spies : list cell) : Prop :=
| Reply :
    ~ unguarded k rebels spies ->
    (forall next, moves rebels next -> exists reply, moves spies reply /\ guard k next reply) ->
    guard k rebels spies.

(* [r] revolutionaries are placed on the plane, and then [s] spies. *)
Definition too_few (k r s : nat) : Prop :=
  exists rebels, length rebels = r /\ forall spies, length spies = s -> meet k rebels spies.

Definition suffice (k r s : nat) : Prop :=
  forall rebels, length rebels = r -> exists spies, length spies = s /\ guard k rebels spies.
