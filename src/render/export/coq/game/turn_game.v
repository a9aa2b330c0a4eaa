(* The sum of [f] over some moves, each counted by its weight. *)
Definition weighted (f : move -> Q) (l : list move) : Q :=
  fold_right (fun m rest => weight m * f m + rest) 0 l.

(* [forces who here amount next]: [who] can see to it that the move [m] which is made [here] has
   [next m amount]. He picks his own move, and must allow for each of his opponent's. If chance
   moves, each move gets an amount of its own, and [amount] is their expectation. *)
Inductive forces (who : player) (here : node) (amount : Q) (next : move -> Q -> Prop) : Prop :=
| own_move m : mover here = who -> In m (moves here) -> next m amount -> forces who here amount next
| any_move :
    mover here <> who -> mover here <> Chance ->
    (forall m, In m (moves here) -> next m amount) -> forces who here amount next
| chance_move share :
    mover here = Chance -> moves here <> [] ->
    weighted (fun m => share m - amount) (moves here) == 0 ->
    (forall m, In m (moves here) -> 0 < weight m /\ next m (share m)) ->
    forces who here amount next.
