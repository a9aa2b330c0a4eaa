(* A mixed strategy gives a probability to each pure strategy, in their order. *)
Fixpoint mean {A} (pure : list A) (odds : list Q) (f : A -> Q) : Q :=
  match pure, odds with a :: pure, p :: odds => f a * p + mean pure odds f | _, _ => 0 end.

Definition mixed {A} (pure : list A) (odds : list Q) : Prop :=
  length odds = length pure /\ Forall (fun p => 0 <= p) odds /\ mean pure odds (fun _ => 1) == 1.
