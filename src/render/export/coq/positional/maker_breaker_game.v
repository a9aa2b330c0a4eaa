(* The players take free cells, one at a time, until none is left. Maker has won if he then owns
   a whole winning set, and Breaker if he does not. *)
Inductive player := Maker | Breaker.
Record position := Position { maker : list string; breaker : list string }.

Section MakerBreaker.
Variable cells : list string.
Variable sets : list (list string).

Definition free (s : position) (x : string) : Prop :=
  In x cells /\ ~ In x (maker s) /\ ~ In x (breaker s).

Definition take (p : player) (x : string) (s : position) : position :=
  match p with
  | Maker => Position (x :: maker s) (breaker s)
  | Breaker => Position (maker s) (x :: breaker s)
  end.

Definition made (s : position) : Prop := exists A, In A sets /\ incl A (maker s).

(* [wins who queue s]: [who] can force a win from [s]. The player at the head of the queue takes
   a cell and goes to its end: with [Maker; Maker; Breaker], Maker takes two cells a turn. *)
Inductive wins (who : player) : list player -> position -> Prop :=
| board_full queue s :
    (forall x, ~ free s x) -> (made s <-> who = Maker) -> wins who queue s
| some_move rest s x :
    free s x -> wins who (rest ++ [who]) (take who x s) -> wins who (who :: rest) s
| every_move p rest s :
    p <> who -> (exists x, free s x) ->
    (forall x, free s x -> wins who (rest ++ [p]) (take p x s)) -> wins who (p :: rest) s.

End MakerBreaker.
