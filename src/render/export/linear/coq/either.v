(* A fact that is a [Disj] is refuted by refuting each of its options. *)
Module Options.
Import Linear Facts.

Fixpoint each (known : facts) (r : row) (cases : list refutation) {struct cases} : bool :=
  match cases, r with
  | [], Never => true
  | [p], _ => refutes p (assume known r)
  | p :: cases, Disj a b => refutes p (assume known a) && each known b cases
  | _, _ => false
  end.

Theorem either_sound k cases vs known : each known (fact known k) cases = true ->
  ~ true_at (point vs) known.
Proof.
  intros H K. generalize (facts_hold _ _ K k). revert H. generalize (fact known k).
  induction cases as [|p [|q cases] IH]; intros r H R.
  - now destruct r.
  - apply (sound p vs _ H). now apply assume_ok.
  - destruct r; try discriminate. apply andb_prop in H as [A B]. destruct R as [R|R].
    + apply (sound p vs _ A). now apply assume_ok.
    + exact (IH _ B R).
Qed.

Definition Either (k : positive) (cases : list refutation) : refutation :=
  Build_refutation _ (either_sound k cases).

End Options.
Import Options (Either).
