(* A clause holds if its negation tightens the bounds, row after row, until a row cannot be met. *)
Module Clauses.
Import Linear Facts Tightening.

Definition opposite : form -> form := map (fun '(T c i) => T (- c) i).

Lemma value_opposite x f : value x (opposite f) == - value x f.
Proof.
  induction f as [|[c i] f IH]; [reflexivity|].
  cbn [opposite map]. rewrite !value_cons. fold opposite. rewrite IH. ring.
Qed.

(* Forms that a row makes at most 0. *)
Definition excesses (r : row) : list form :=
  match r with
  | AtLeast f c | Above f c => [T c 1 :: opposite f]
  | AtMost f c | Below f c => [T (- c) 1 :: f]
  | Equals f c => [T c 1 :: opposite f; T (- c) 1 :: f]
  | _ => []
  end.

Lemma excesses_ok vs r :
  meets (point vs) r -> Forall (fun f => value (point vs) f <= 0) (excesses r).
Proof.
  destruct r; cbn [meets excesses]; intros R; repeat apply Forall_cons; try apply Forall_nil;
    rewrite written_eq, number_eq in R; rewrite value_cons, ?value_opposite;
    change (point vs 1) with 1; lra.
Qed.

Fixpoint conflict (forms : list form) (known : facts) : bool :=
  match forms with
  | [] => false
  | f :: forms => match tightened f known with Some known => conflict forms known | None => true end
  end.

Lemma conflict_ok x forms : Forall (fun f => value x f <= 0) forms ->
  forall known, conflict forms known = true -> ~ true_at x known.
Proof.
  induction 1 as [|f forms F _ IH]; cbn [conflict]; intros known H K; [discriminate|].
  destruct (tightened_ok _ _ _ K F) as [narrowed [E N]]. rewrite E in H. exact (IH _ H N).
Qed.

Theorem propagate_sound hints vs known :
  conflict (flat_map (fun k => excesses (fact known k)) (Pos.pred (next known) :: hints)) known
  = true -> ~ true_at (point vs) known.
Proof.
  intros H K. refine (conflict_ok _ _ _ _ H K).
  apply Forall_flat_map, Forall_forall. intros k _. apply excesses_ok, K.
Qed.

(* Tightens by the newest fact, and then by each of the hints. *)
Definition Propagate (hints : list positive) : refutation :=
  Build_refutation _ (propagate_sound hints).

(* Some variable among [ones] is 1, or some among [zeros] is 0. *)
Definition Clause (ones zeros hints : list positive) : refutation -> refutation :=
  Split (map (T 1) ones ++ map (T (-1)) zeros) (- Z.of_nat (length zeros)) (Propagate hints).

End Clauses.
Import Clauses (Propagate, Clause).
