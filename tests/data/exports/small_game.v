Theorem bounds_do_not_cross all mover b low : secures all Constructor mover b low ->
  forall high, secures all Destructor mover b high -> low <= high.
Proof.
  induction 1 as [mover b low Over Low|b low m M _ IH|b low Some _ IH]; intros high High;
    inversion High as [? ? ? Over' Sign|? ? n N Next|? ? Some' Next]; subst; try easy.
  - lia.
  - now rewrite Over in N.
  - now rewrite Over' in M.
  - specialize (IH _ (Next m M)). lia.
  - specialize (IH n N _ Next). lia.
Qed.
Print Assumptions bounds_do_not_cross.
