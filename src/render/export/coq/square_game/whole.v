(* Natural numbers among the rationals. *)
Module Whole.

Lemma zero : whole 0 == 0.
Proof. reflexivity. Qed.

Lemma successor k : whole (S k) == whole k + 1.
Proof. unfold whole. rewrite Nat2Z.inj_succ. unfold Z.succ. now rewrite inject_Z_plus. Qed.

Lemma sum i j : whole (i + j) == whole i + whole j.
Proof. unfold whole. now rewrite Nat2Z.inj_add, inject_Z_plus. Qed.

Lemma product i j : whole (i * j) == whole i * whole j.
Proof. unfold whole. now rewrite Nat2Z.inj_mul, inject_Z_mult. Qed.

Lemma monotone i j : (i <= j)%nat -> whole i <= whole j.
Proof. intros H. unfold whole. rewrite <- Zle_Qle. lia. Qed.

Lemma nonnegative k : 0 <= whole k.
Proof. apply (monotone 0). lia. Qed.

Lemma floor q : 0 <= q -> exists k, whole k <= q < whole k + 1.
Proof.
  intros H%Qfloor_resp_le. exists (Z.to_nat (Qfloor q)). unfold whole. rewrite Z2Nat.id by exact H.
  split; [apply Qfloor_le|]. rewrite <- (inject_Z_plus _ 1). apply Qlt_floor.
Qed.

Lemma ceiling q : exists k, q <= whole k /\ (k = 0%nat \/ whole k - 1 < q).
Proof.
  destruct (Exact.archimedes q) as [k Above%Qlt_le_weak]. fold (whole k) in Above.
  induction k as [|k IH]; [eauto|]. destruct (Qlt_le_dec (whole k) q); auto.
  exists (S k). split; auto. right. rewrite successor. lra.
Qed.

End Whole.
