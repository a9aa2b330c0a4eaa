Theorem not_both game ratio p :
  affords game ratio p -> ~ forall budget, ruins game ratio p budget.
Proof.
  intros (safe & [budget Start] & Step) Ruins.
  enough (Less : forall p high, ruins game ratio p high -> forall low, safe p low -> high <= low).
  { specialize (Less _ _ (Ruins (budget + 1)) _ Start). lra. }
  fix IH 3. intros q high [Spent|Turn] low [Sign Own]%Step; [lra|]. apply Qnot_lt_le. intros Gap.
  assert (Bound : forces Max (game q) high
    (fun m b => forall a, safe (to m) a -> spend ratio m b <= a)).
  { destruct Turn as [m Mover M S|Other Fair S|share Draw Some Mean S].
    - exact (own_move _ _ _ _ m Mover M (IH _ _ S)).
    - exact (any_move _ _ _ _ Other Fair (fun m M => IH _ _ (S m M))).
    - apply (chance_move _ _ _ _ share Draw Some Mean). intros m M.
      destruct (S m M) as [W Next]. exact (conj W (IH _ _ Next)). }
  clear IH. destruct (clash _ _ _ _ _ Own Bound Gap) as (m & a & b & A & B & Less).
  apply B in A. unfold spend in A. lra.
Qed.
Print Assumptions not_both.
