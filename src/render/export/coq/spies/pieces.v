(* Counting pieces. *)
Module Pieces.

Definition count (test : cell -> bool) (pieces : list cell) : nat := length (filter test pieces).

Lemma count_cons test c l : count test (c :: l) = (Nat.b2n (test c) + count test l)%nat.
Proof. unfold count. cbn. now destruct (test c). Qed.

Lemma count_app test k l : count test (k ++ l) = (count test k + count test l)%nat.
Proof. unfold count. now rewrite filter_app, app_length. Qed.

Lemma count_permuted test k l : Permutation k l -> count test k = count test l.
Proof. induction 1; rewrite ?count_cons; lia. Qed.

Lemma count_related (R : cell -> cell -> Prop) f g k l : Forall2 R k l ->
  (forall a b, R a b -> g b = true -> f a = true) -> (count g l <= count f k)%nat.
Proof.
  intros Pairs H. induction Pairs as [|a b k l Pair]; [easy|]. rewrite !count_cons.
  specialize (H a b Pair). destruct (g b); [rewrite H by easy|]; cbn [Nat.b2n]; lia.
Qed.

Lemma count_apart f g h l : (forall c, f c = true -> g c = true -> False) ->
  (forall c, In c l -> f c = true \/ g c = true -> h c = true) ->
  (count f l + count g l <= count h l)%nat.
Proof.
  intros Apart. induction l as [|c l IH]; intros H; [easy|]. rewrite !count_cons.
  specialize (IH (fun a A => H a (in_cons _ _ _ A))). specialize (H c (in_eq _ _)).
  specialize (Apart c). destruct (f c), (g c), (h c); cbn [Nat.b2n]; intuition (easy || lia).
Qed.

Lemma count_fewer f g l :
  (forall c, In c l -> f c = true -> g c = true) -> (count f l <= count g l)%nat.
Proof.
  intros H. pose proof (count_apart f (fun _ => false) g l) as A.
  lapply A; [clear A; intros A; lapply A; [lia|]|easy]. intros c C [|]; [auto|easy].
Qed.

Lemma count_all l : count (fun _ => true) l = length l.
Proof. induction l; [|rewrite count_cons]; cbn; auto. Qed.

Lemma count_most test l : (count test l <= length l)%nat.
Proof. rewrite <- count_all. now apply count_fewer. Qed.

Lemma count_some test l : (0 < count test l)%nat -> exists c, In c l /\ test c = true.
Proof.
  unfold count. destruct (filter test l) as [|c others] eqn:F; [easy|]. exists c.
  apply filter_In. rewrite F. apply in_eq.
Qed.

Lemma crowd_count c l : crowd c l = count (fun a => steps a c =? 0) l.
Proof. reflexivity. Qed.

Lemma on_cell a c : (steps a c =? 0) = true <-> a = c.
Proof. destruct a, c. unfold steps. cbn [fst snd]. rewrite Z.eqb_eq, pair_equal_spec. lia. Qed.

Lemma moves_length k l : moves k l -> length l = length k.
Proof. induction 1; cbn; auto. Qed.

End Pieces.
