(* The definition of a win is not vacuous: in no position do both players win. *)
Theorem one_winner cs ss q s : wins cs ss Maker q s -> ~ wins cs ss Breaker q s.
Proof.
  induction 1 as [q s F M|r s x X _ IH|p r s P [x X] _ IH]; intros B; inversion B; subst;
    try congruence; try solve [firstorder congruence].
Qed.
