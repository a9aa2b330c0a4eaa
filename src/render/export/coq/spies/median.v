(* One spy stays at the median of up to 2k - 1 revolutionaries, in each coordinate. Any k of them
   can meet only there. Each of the others is followed by a spy of his own. *)
Module Median.
Import Pieces.
Section Meeting.
Variable k : nat.

Section Axis.
Variable axis : cell -> Z.

Notation below z := (count (fun c => axis c <? z)).
Notation above z := (count (fun c => z <? axis c)).

Definition median (group : list cell) (z : Z) : Prop :=
  (below z group < k /\ above z group < k)%nat.

Lemma halves group z : (below (z + 1) group + above z group <= length group)%nat.
Proof. rewrite <- count_all. apply count_apart; [intros c; lia|easy]. Qed.

Lemma median_exists group : (length group < 2 * k)%nat -> exists z, median group z.
Proof.
  intros Small. assert (exists far, 0 <= far /\ forall c, In c group -> - far <= axis c <= far)
    as (far & Far & F).
  { clear. induction group as [|c l (far & Far & F)]; [now exists 0|].
    exists (far + Z.abs (axis c)). split; [|intros a [<-|A%F]]; lia. }
  assert (None :
    forall test, (forall c, In c group -> test c = false) -> (count test group < k)%nat).
  { intros test H. destruct (count test group) eqn:C; [lia|].
    destruct (count_some test group) as (c & I%H & T); [lia|congruence]. }
  enough (Climb :
    forall n z, z = far - Z.of_nat n -> (below z group < k)%nat -> exists z, median group z).
  { apply (Climb (Z.to_nat (2 * far)) (- far)); [lia|]. apply None. intros c C%F. lia. }
  induction n as [|n IH]; intros z E B.
  - exists z. split; [exact B|]. apply None. intros c C%F. lia.
  - destruct (Nat.lt_ge_cases (above z group) k); [now exists z|].
    pose proof (halves group z). apply (IH (z + 1)); lia.
Qed.

Hypothesis Slow : forall a b, Z.abs (axis a - axis b) <= steps a b.

Lemma median_follows group next z : (length group < 2 * k)%nat -> moves group next ->
  median group z -> exists later, Z.abs (z - later) <= 1 /\ median next later.
Proof.
  intros Small M [B A]. rewrite <- (moves_length _ _ M) in Small.
  assert (below (z - 1) next <= below z group /\ above (z + 1) next <= above z group)%nat as [].
  { split; apply (count_related _ _ _ _ _ M); intros a b; specialize (Slow a b); lia. }
  pose proof (halves next z). pose proof (halves next (z - 1)) as Lower. rewrite Z.sub_add in Lower.
  unfold median. destruct (Nat.lt_ge_cases (below z next) k), (Nat.lt_ge_cases (above z next) k);
    [exists z | exists (z + 1) | exists (z - 1)..]; lia.
Qed.

Lemma median_meets group z c : median group z -> (k <= crowd c group)%nat -> axis c = z.
Proof.
  intros [B A] Crowd. rewrite crowd_count in Crowd.
  destruct (Z.lt_total (axis c) z) as [|[|]]; [|easy|].
  - lapply (count_fewer (fun a => steps a c =? 0) (fun a => axis a <? z) group); [lia|].
    intros a _. specialize (Slow a c). lia.
  - lapply (count_fewer (fun a => steps a c =? 0) (fun a => z <? axis a) group); [lia|].
    intros a _. specialize (Slow a c). lia.
Qed.

End Axis.

Lemma slow_x a b : Z.abs (fst a - fst b) <= steps a b.
Proof. unfold steps. lia. Qed.

Lemma slow_y a b : Z.abs (snd a - snd b) <= steps a b.
Proof. unfold steps. lia. Qed.

Lemma guards : forall group others x y, (length group < 2 * k)%nat ->
  median fst group x -> median snd group y -> guard k (group ++ others) ((x, y) :: others).
Proof.
  cofix Guards. intros group others x y Small X Y. constructor.
  - clear Guards. intros (c & Crowd & Empty). rewrite crowd_count in *.
    rewrite count_app in Crowd. rewrite count_cons in Empty.
    assert (Group : (k <= crowd c group)%nat) by (rewrite crowd_count; lia).
    rewrite <- (median_meets _ slow_x _ _ c X Group),
      <- (median_meets _ slow_y _ _ c Y Group) in Empty.
    unfold steps at 1 in Empty. cbn [fst snd] in Empty. now rewrite !Z.sub_diag in Empty.
  - intros next M. destruct (Forall2_app_inv_l _ _ M) as (moved & followed & G & F & ->).
    destruct (median_follows _ slow_x _ _ _ Small G X) as (u & U & Mx).
    destruct (median_follows _ slow_y _ _ _ Small G Y) as (v & V & My).
    exists ((u, v) :: followed). split; [constructor; [now apply Z.max_lub|exact F]|].
    apply Guards; [now rewrite (moves_length _ _ G)|easy..].
Qed.

Theorem enough r s : (0 <? k)%nat && (s =? 1 + (r - (2 * k - 1)))%nat = true -> suffice k r s.
Proof.
  intros [K%Nat.ltb_lt ->%Nat.eqb_eq]%andb_prop rebels <-. set (n := (2 * k - 1)%nat).
  assert (Small : (length (firstn n rebels) < 2 * k)%nat) by (rewrite firstn_length; lia).
  destruct (median_exists fst _ Small) as [x X], (median_exists snd _ Small) as [y Y].
  exists ((x, y) :: skipn n rebels). split; [cbn [length]; now rewrite skipn_length|].
  rewrite <- (firstn_skipn n rebels) at 1. now apply guards.
Qed.

End Meeting.
End Median.
