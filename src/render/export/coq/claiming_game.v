(* Maker and Breaker take turns to claim a free cell of the plane, and Maker is to move. [won] says
   whether his cells are enough. *)
Definition free (maker breaker : list cell) (c : cell) : Prop := ~ In c maker /\ ~ In c breaker.

(* Maker can win in finitely many moves. *)
Inductive builds (won : list cell -> Prop) (maker breaker : list cell) : Prop :=
| Built : won maker -> builds won maker breaker
| Claim x :
    free maker breaker x ->
    (forall y, free (x :: maker) breaker y -> builds won (x :: maker) (y :: breaker)) ->
    builds won maker breaker.

(* Breaker can keep him from that for ever. *)
CoInductive blocks (won : list cell -> Prop) (maker breaker : list cell) : Prop :=
| Answer :
    ~ won maker ->
    (forall x, free maker breaker x ->
       exists y, free (x :: maker) breaker y /\ blocks won (x :: maker) (y :: breaker)) ->
    blocks won maker breaker.
