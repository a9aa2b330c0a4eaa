(* No army reaches level 5. Conway's weights are powers of the golden ratio. An army is finite, so
   Fibonacci numbers do as well, if they fall to 1 only beyond its last man. *)
Module TooFar.
Import Cells Pagoda.

Fixpoint fib (n : nat) : Z := match n with S (S k as m) => fib m + fib k | _ => 1 end.

Lemma fib_step k : fib (S (S k)) = fib (S k) + fib k.
Proof. reflexivity. Qed.

Lemma fib_rises m n : (m <= n)%nat -> 1 <= fib m <= fib n.
Proof.
  assert (Step : forall k, 1 <= fib k <= fib (S k)) by (induction k; [cbn|rewrite fib_step]; lia).
  induction 1 as [|n]; [specialize (Step m)|specialize (Step n)]; lia.
Qed.

Lemma fib_sum a b c : (c <= a + 2)%nat -> (c <= b + 1)%nat -> fib c <= fib a + fib b.
Proof.
  intros A B. destruct c as [|[|c]]; [| |rewrite fib_step].
  1, 2: pose proof (fib_rises a a); pose proof (fib_rises b b); cbn; lia.
  pose proof (fib_rises c a). pose proof (fib_rises (S c) b). lia.
Qed.

(* The starting cells at distance [level + j] from the target, and then [k - 1] further rings. *)
Definition ring (j : Z) : list cell := map (fun x => (x, Z.abs x - j)) (span (- j) j).

Fixpoint rings (j : Z) (k : nat) : list cell :=
  match k with O => [] | S k => ring j ++ rings (j + 1) k end.

Lemma in_rings c k : forall j,
  snd c <= 0 -> j <= Z.abs (fst c) - snd c < j + Z.of_nat k -> In c (rings j k).
Proof.
  destruct c as [x y]. cbn [fst snd]. induction k as [|k IH]; intros j Low J; [lia|].
  apply in_app_iff. destruct (Z.eq_dec (Z.abs x - y) j); [left|right; apply IH; lia].
  apply in_map_iff. exists x. rewrite in_span. split; [f_equal|]; lia.
Qed.

Lemma finite (men : list cell) :
  exists k, forall c, In c men -> Z.abs (fst c) - snd c <= Z.of_nat k.
Proof.
  induction men as [|c men [k K]]; [now exists O|].
  exists (k + Z.to_nat (Z.abs (fst c) - snd c))%nat. intros a [<-|A%K]; lia.
Qed.

Section Weights.
Variables level radius : Z.

Definition weights (c : cell) : Z :=
  fib (Z.to_nat (radius - Z.abs (fst c) - Z.abs (snd c - level))).

Lemma weights_sign c : 0 <= weights c.
Proof. unfold weights. set (n := Z.to_nat _). pose proof (fib_rises n n). lia. Qed.

Lemma weights_pagoda : pagoda (fun _ => True) weights.
Proof. intros [x y] [] _ _ _; apply fib_sum; cbn [next fst snd]; lia. Qed.

Lemma ring_weight j k : 0 <= level -> 0 <= j -> radius = level + j + Z.of_nat k ->
  weight (gain weights) (ring j) = (2 * j + 1) * fib k.
Proof.
  intros L J R. replace (2 * j + 1) with (Z.of_nat (length (span (- j) j)))
    by (unfold span; rewrite map_length, seq_length; lia).
  unfold ring. generalize (fun x => proj1 (in_span (- j) j x)).
  induction (span (- j) j) as [|x l IH]; intros X; [reflexivity|]. cbn [map weight length].
  rewrite IH by auto using in_cons. specialize (X x (in_eq _ _)).
  unfold gain. rewrite Z.max_r by apply weights_sign. unfold weights. cbn [fst snd].
  replace (Z.to_nat _) with k by lia. lia.
Qed.

Lemma rings_weight k : forall j, 0 <= level -> 0 <= j -> radius = level + j + Z.of_nat k ->
  weight (gain weights) (rings j (S k)) < 2 * j * fib (2 + k) + fib (5 + k).
Proof.
  induction k as [|k IH]; intros j L J R.
  - cbn [rings]. rewrite app_nil_r, (ring_weight j 0) by easy. cbn [fib Nat.add]. lia.
  - change (rings j (S (S k))) with (ring j ++ rings (j + 1) (S k)).
    rewrite weight_app, (ring_weight j (S k)) by easy. specialize (IH (j + 1) L).
    cbn [Nat.add] in *. rewrite !fib_step in *. lia.
Qed.

End Weights.

Theorem unreachable level : (5 <=? level) = true -> forall men, army men -> ~ reaches level men.
Proof.
  intros L%Z.leb_le men [D Low] R. destruct (finite men) as [k K].
  set (radius := level + Z.of_nat k).
  apply (ArmyWeight.heavy_enough _ _ _ (weights_pagoda level radius) (weights_sign _ _) D) in R.
  pose proof (rings_weight level radius k 0) as Rings.
  lapply (within (weights level radius) men D (rings 0 (S k))).
  - unfold weights at 1 in R. cbn [fst snd] in R. set (n := Z.to_nat _) in R.
    pose proof (fib_rises (5 + k) n). lia.
  - intros c C _. specialize (K c C). specialize (Low c C). apply in_rings; lia.
Qed.

End TooFar.
