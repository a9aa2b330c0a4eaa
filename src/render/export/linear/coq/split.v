(* A form with whole coefficients on integer variables is at most t, or at least t + 1. *)
Module Splits.
Import Linear Facts.

Definition integral (known : facts) : form -> bool :=
  forallb (fun '(T c i) => is_integer c && is_whole known i).

Lemma integral_ok x known f : true_at x known -> integral known f = true -> integer (value x f).
Proof.
  intros [_ W _ _]. induction f as [|[c i] f IH]; intros H; [now exists 0%Z|].
  apply andb_prop in H as [[C I]%andb_prop H].
  eapply integer_eq; [symmetry; apply value_cons|].
  apply integer_step; auto using is_integer_ok.
Qed.

Theorem split_sound f t low high vs known :
  integral known f && refutes low (assume known (AtMost f (inject_Z t)))
  && refutes high (assume known (AtLeast f (inject_Z (t + 1)))) = true ->
  ~ true_at (point vs) known.
Proof.
  intros [[I L]%andb_prop H]%andb_prop K. destruct (integral_ok _ _ _ K I) as [z Z].
  destruct (Z_le_gt_dec z t); [apply (sound _ vs _ L) | apply (sound _ vs _ H)];
    apply assume_ok; try exact K; cbn [meets]; rewrite written_eq, number_eq, Z, <- Zle_Qle; lia.
Qed.

Definition Split (f : form) (t : Z) (at_most_t above_t : refutation) : refutation :=
  Build_refutation _ (split_sound f t at_most_t above_t).

End Splits.
Import Splits (Split).
