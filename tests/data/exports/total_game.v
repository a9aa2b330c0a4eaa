Theorem bounds_do_not_cross game :
  forall p low, secures game Min p low -> forall high, secures game Max p high -> high <= low.
Proof.
  fix IH 3. intros p low [Over Low|Some Turn] high [Over' High|Some' Turn']; try easy; [lra|].
  apply Qnot_lt_le. intros Gap.
  assert (Bound : forces Min (game p) low
    (fun m a => forall b, secures game Max (to m) b -> b <= a - pays m)).
  { destruct Turn as [m Own M S|Other Fair S|share Draw _ Mean S].
    - exact (own_move _ _ _ _ m Own M (IH _ _ S)).
    - exact (any_move _ _ _ _ Other Fair (fun m M => IH _ _ (S m M))).
    - apply (chance_move _ _ _ _ share Draw Some Mean). intros m M.
      destruct (S m M) as [W Next]. exact (conj W (IH _ _ Next)). }
  clear IH. destruct (clash _ _ _ _ _ Bound Turn' Gap) as (m & a & b & A & B%A & Less). lra.
Qed.
Print Assumptions bounds_do_not_cross.
