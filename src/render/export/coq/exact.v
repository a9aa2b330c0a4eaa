(* Arithmetic for the rules below. *)
Module Exact.
Local Open Scope Q_scope.

(* Addition over the least common denominator, which keeps long sums short. *)
Definition add (a b : Q) : Q :=
  match Qnum a, Qnum b with
  | 0%Z, _ => b
  | _, 0%Z => a
  | m, n =>
    let '(_, (p, q)) := Pos.ggcd (Qden a) (Qden b) in
    (Z.pos q * m + Z.pos p * n) # (q * Qden a)
  end.

Lemma add_eq a b : add a b == a + b.
Proof.
  destruct a as [m c], b as [n d]. unfold add. cbn [Qnum Qden].
  pose proof (Pos.ggcd_correct_divisors c d) as H.
  destruct (Pos.ggcd c d) as [g [p q]], H as [-> ->].
  destruct m, n; unfold Qeq, Qplus; cbn [Qnum Qden]; rewrite ?Pos2Z.inj_mul; ring.
Qed.

Lemma below a b : negb (Qle_bool b a) = true -> a < b.
Proof. intros H. apply Qnot_le_lt. rewrite <- Qle_bool_iff. now destruct (Qle_bool b a). Qed.

Lemma archimedes q : exists k : nat, q < inject_Z (Z.of_nat k).
Proof.
  destruct (Qarchimedean q) as [k H]. exists (Pos.to_nat k). now rewrite positive_nat_Z.
Qed.

Lemma successor k : inject_Z (Z.of_nat (S k)) == inject_Z (Z.of_nat k) + 1.
Proof. rewrite Nat2Z.inj_succ. unfold Z.succ. now rewrite inject_Z_plus. Qed.

(* Turns the tests that have passed into the facts that they test. *)
Ltac facts :=
  repeat match goal with
  | H : _ && _ = true |- _ => apply andb_prop in H; destruct H
  | H : Qle_bool _ _ = true |- _ => apply Qle_bool_imp_le in H
  | H : Qeq_bool _ _ = true |- _ => apply Qeq_bool_eq in H
  | H : negb (Qle_bool _ _) = true |- _ => apply below in H
  end.

Lemma each {A} {test : A -> bool} {l a} : forallb test l = true -> In a l -> test a = true.
Proof. intros H. now apply forallb_forall. Qed.

(* Proves [test = true] by running the test. *)
Ltac run := vm_cast_no_check (eq_refl true).

End Exact.
