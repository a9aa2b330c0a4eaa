From Coq Require Qpower.

(* Sums over a range. *)
Module Ranges.

Lemma sum_empty low high f : (high < low)%Z -> sum low high f = 0.
Proof. intros H. unfold sum. now replace (Z.to_nat _) with O by lia. Qed.

Lemma sum_first low high f : (low <= high)%Z -> sum low high f == f low + sum (low + 1) high f.
Proof.
  intros H. unfold sum.
  replace (Z.to_nat (high + 1 - low)) with (S (Z.to_nat (high + 1 - (low + 1)))) by lia.
  apply Qred_correct.
Qed.

Lemma downward high (P : Z -> Prop) : (forall low, (high < low)%Z -> P low) ->
  (forall low, (low <= high)%Z -> P (low + 1)%Z -> P low) -> forall low, P low.
Proof.
  intros Empty Step low. remember (Z.to_nat (high + 1 - low)) as count eqn:E. revert low E.
  induction count as [|count IH]; intros low E; [apply Empty | apply Step, IH]; lia.
Qed.

(* Proves a goal about sums from [low] to [high], but for their first terms. *)
Ltac by_terms low high :=
  pattern low; apply (downward high); clear low; intros low Ends;
  [rewrite !(sum_empty low high) by exact Ends | intros IH;
    rewrite !(sum_first low high) by exact Ends].

Lemma sum_same low high f g :
  (forall j, (low <= j <= high)%Z -> f j == g j) -> sum low high f == sum low high g.
Proof.
  by_terms low high; [easy|]. intros E. rewrite E, IH by (try intros; try apply E; lia). easy.
Qed.

Lemma sum_plus low high f g : sum low high (fun j => f j + g j) == sum low high f + sum low high g.
Proof. by_terms low high; lra. Qed.

Lemma sum_nonnegative low high f :
  (forall j, (low <= j <= high)%Z -> 0 <= f j) -> 0 <= sum low high f.
Proof.
  by_terms low high; [easy|]. intros P.
  assert (0 <= f low) by (apply P; lia).
  assert (0 <= sum (low + 1) high f) by (apply IH; intros; apply P; lia). lra.
Qed.

Lemma sum_zero low high f : (forall j, (low <= j <= high)%Z -> f j == 0) -> sum low high f == 0.
Proof. intros E. rewrite (sum_same _ _ _ _ E). clear E. by_terms low high; lra. Qed.

Lemma sum_split low middle high f : (low <= middle <= high + 1)%Z ->
  sum low high f == sum low (middle - 1) f + sum middle high f.
Proof.
  pattern low. apply (downward (middle - 1)); clear low; intros low Ends.
  - intros M. replace low with middle by lia. rewrite (sum_empty middle (middle - 1)) by lia. ring.
  - intros IH M. rewrite !(sum_first low), IH by lia. ring.
Qed.

Lemma sum_from_on low from high f : (low <= from)%Z ->
  (forall j, (j < from)%Z -> f j == 0) -> sum low high f == sum from high f.
Proof.
  intros L Zero. destruct (Z_le_gt_dec from high).
  - rewrite (sum_split low from), (sum_zero low) by (try intros; try apply Zero; lia). ring.
  - rewrite (sum_empty from) by lia. apply sum_zero. intros. apply Zero. lia.
Qed.

Lemma sum_up_to low to high f : (to <= high)%Z ->
  (forall j, (to < j)%Z -> f j == 0) -> sum low high f == sum low to f.
Proof.
  intros L Zero. destruct (Z_le_gt_dec low to).
  - rewrite (sum_split low (to + 1)), (sum_zero (to + 1)) by (try intros; try apply Zero; lia).
    rewrite Z.add_simpl_r. ring.
  - rewrite (sum_empty low to) by lia. apply sum_zero. intros. apply Zero. lia.
Qed.

Lemma sum_single low high only f : (forall j, (low <= j <= high)%Z -> j <> only -> f j == 0) ->
  sum low high f == if (low <=? only)%Z && (only <=? high)%Z then f only else 0.
Proof.
  intros Zero. destruct (Z.leb_spec low only), (Z.leb_spec only high); cbn [andb];
    try (apply sum_zero; intros; apply Zero; lia).
  rewrite (sum_split low only), (sum_first only), !sum_zero by (try intros; try apply Zero; lia).
  ring.
Qed.

Lemma telescope low high f F : (forall j, F (j + 1)%Z - F j == f j) -> (low <= high + 1)%Z ->
  sum low high f == F (high + 1)%Z - F low.
Proof.
  intros E. by_terms low high; intros L.
  - replace low with (high + 1)%Z by lia. ring.
  - rewrite IH, <- E by lia. ring.
Qed.

Fixpoint counted (low : Z) (count : nat) : list Z :=
  match count with O => [] | S count => low :: counted (low + 1) count end.
Definition range (low high : Z) : list Z := counted low (Z.to_nat (high + 1 - low)).

Lemma in_range low high j : In j (range low high) <-> (low <= j <= high)%Z.
Proof.
  enough (H : forall count low, In j (counted low count) <-> (low <= j < low + Z.of_nat count)%Z)
    by (unfold range; rewrite H; lia).
  induction count as [|count IH]; intros from; cbn [counted In]; rewrite ?IH; lia.
Qed.

End Ranges.
