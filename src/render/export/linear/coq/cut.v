(* A row whose negation is refuted may be used from there on. *)
Module Cuts.
Import Linear Facts.

Theorem cut_sound r why rest vs known :
  refutes why (assume known (negation r)) && refutes rest (assume known r) = true ->
  ~ true_at (point vs) known.
Proof.
  intros [W R]%andb_prop K.
  exact (sound rest vs _ R (assume_ok _ _ _ K (by_contradiction _ _ _ _ W K))).
Qed.

Definition Derive (r : row) (why rest : refutation) : refutation :=
  Build_refutation _ (cut_sound r why rest).

End Cuts.
Import Cuts (Derive).
