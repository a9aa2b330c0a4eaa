(* [reaches rules p]: from [p], Max can force the play to a goal. *)
Inductive reaches (rules : value -> node) (p : value) : Prop :=
| at_a_goal : goal (rules p) = true -> reaches rules p
| max_moves m :
    mover (rules p) = Max -> In m (moves (rules p)) -> reaches rules (to m) -> reaches rules p
| min_moves :
    mover (rules p) = Min -> moves (rules p) <> [] ->
    (forall m, In m (moves (rules p)) -> reaches rules (to m)) -> reaches rules p.
