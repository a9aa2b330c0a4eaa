(* A point meets the rows if it does so when substituted. *)
Module Point.
Import Linear.

Definition over (d : positive) (numerators : list Z) : list Q := map (fun n => n # d) numerators.

Fixpoint test (x : positive -> Q) (r : row) : bool :=
  match r with
  | AtMost f c => Qle_bool (value x f) c
  | AtLeast f c => Qle_bool c (value x f)
  | Equals f c => Qeq_bool (value x f) c
  | Below f c => negb (Qle_bool c (value x f))
  | Above f c => negb (Qle_bool (value x f) c)
  | Whole i => is_integer (x i)
  | Conj a b => test x a && test x b
  | Disj a b => test x a || test x b
  | Always => true
  | Never => false
  end.

Lemma test_ok vs r : test (point vs) r = true -> meets (point vs) r.
Proof.
  induction r; cbn [test meets]; intros H; Exact.facts; rewrite ?written_eq, ?number_eq;
    auto using is_integer_ok; [apply orb_prop in H; tauto | discriminate].
Qed.

Theorem meets_rows rows values : forallb (test (point values)) rows = true ->
  some (length values) (fun vs => holds (point vs) rows).
Proof.
  intros R. apply some_intro, holds_all, Forall_forall. intros r I. apply test_ok, (Exact.each R I).
Qed.

Theorem meets_also rows claim values : forallb (test (point values)) (claim :: rows) = true ->
  some (length values) (fun vs => let x := point vs in holds x rows /\ meets x claim).
Proof.
  intros [C R]%andb_prop. apply some_intro. split; [|exact (test_ok _ _ C)].
  apply holds_all, Forall_forall. intros r I. apply test_ok, (Exact.each R I).
Qed.

End Point.
