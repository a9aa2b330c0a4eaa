(* A position is a list of components, each given by its type, in any order. The game is over
   when none is live. The tables say what a component of each type can become. *)
Inductive player := Constructor | Destructor.
Definition position := list string.
Definition table := list (string * list string).
Definition becomes (rule : table) (t u : string) : Prop := exists us, In (t, us) rule /\ In u us.

(* An entry (t, a, b) starts the game with a * M + b components of type t, rounded down. *)
Definition start (counts : list (string * Q * Q)) (M : Q) : position :=
  flat_map (fun '(t, a, b) => repeat t (Z.to_nat (Qfloor (a * M + b)))) counts.

Section ComponentGame.
Variable live : list string.
Variable top : string.
Variable move reply degrade : table.
Variable spill : list (nat * list string).

Definition over (s : position) : Prop := forall t, In t s -> ~ In t live.

Definition moved (s s' : position) : Prop :=
  exists t u rest, Permutation s (t :: rest) /\ becomes move t u /\ s' = u :: rest.

Definition spilled (s s' : position) : Prop :=
  exists j us rest, In (j, us) spill /\ Permutation s (repeat top j ++ rest) /\ s' = us ++ rest.

(* After a move of either player, any components may degrade. *)
Definition degraded : position -> position -> Prop :=
  clos_refl_trans _ (Forall2 (fun t u => t = u \/ becomes degrade t u)).

Definition constructor_move (s s' : position) : Prop :=
  moved s s' \/ spilled s s' \/ exists between, spilled s between /\ moved between s'.

(* [ends_within p s n]: from [s], with [p] to move, the destructor can end the game within [n]
   moves. He picks a live component; which reply results, and what degrades, is not his choice. *)
Inductive ends_within : player -> position -> Q -> Prop :=
| ended p s n : over s -> 0 <= n -> ends_within p s n
| destructor_moves s n t rest :
    1 <= n -> Permutation s (t :: rest) -> In t live -> (exists u, becomes reply t u) ->
    (forall u s', becomes reply t u -> degraded (u :: rest) s' ->
       ends_within Constructor s' (n - 1)) ->
    ends_within Destructor s n
| constructor_moves s n :
    1 <= n ->
    (forall s' s'', constructor_move s s' -> degraded s' s'' ->
       ends_within Destructor s'' (n - 1)) ->
    ends_within Constructor s n.

End ComponentGame.
