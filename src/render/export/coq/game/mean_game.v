(* Min has a budget. A move takes from it what it pays, less [ratio] times what it takes. *)
Definition spend (ratio : Q) (m : move) (budget : Q) : Q := budget - pays m + ratio * takes m.

(* With some budget, Min can play for ever, or until Max is stuck, and never overspend. *)
Definition affords (rules : value -> node) (ratio : Q) (start : value) : Prop :=
  exists safe : value -> Q -> Prop, (exists budget, safe start budget) /\
    forall p budget, safe p budget ->
      0 <= budget /\ forces Min (rules p) budget (fun m b => safe (to m) (spend ratio m b)).

(* Max can make Min overspend, or leave him without a move. *)
Inductive ruins (rules : value -> node) (ratio : Q) (p : value) (budget : Q) : Prop :=
| overspent : budget < 0 -> ruins rules ratio p budget
| later :
    forces Max (rules p) budget (fun m b => ruins rules ratio (to m) (spend ratio m b)) ->
    ruins rules ratio p budget.
