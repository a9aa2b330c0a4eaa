Theorem not_both k r s : too_few k r s -> ~ suffice k r s.
Proof.
  intros (rebels & R & Meet) Suffice. destruct (Suffice rebels R) as (spies & S%Meet & Guard).
  clear - S Guard. induction S as [|rebels spies later M _ IH]; destruct Guard as [Safe Reply]; [easy|].
  destruct (Reply later M) as (reply & Moves & Guard). exact (IH reply Moves Guard).
Qed.
Print Assumptions not_both.
