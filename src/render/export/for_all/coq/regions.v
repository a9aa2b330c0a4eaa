(* Linear inequalities in n and in the indices, which are all whole. *)
Module Regions.
Local Open Scope Z_scope.

(* offset + rate n + the slopes times the indices, of which the innermost comes first. *)
Record affine := Affine { offset : Z; rate : Z; slopes : list Z }.

Fixpoint dot (slopes spot : list Z) : Z :=
  match slopes with [] => 0 | s :: slopes => s * hd 0 spot + dot slopes (tl spot) end.

Lemma dot_step slopes spot : dot slopes spot = hd 0 slopes * hd 0 spot + dot (tl slopes) (tl spot).
Proof. now destruct slopes. Qed.

Fixpoint mixed (p : Z) (a : list Z) (q : Z) (b : list Z) : list Z :=
  match a with [] => map (Z.mul q) b | s :: a => p * s + q * hd 0 b :: mixed p a q (tl b) end.

Lemma dot_mixed p a q : forall b spot, dot (mixed p a q b) spot = p * dot a spot + q * dot b spot.
Proof.
  induction a as [|s a IH]; cbn [mixed dot]; intros b.
  - induction b as [|s b IH]; intros spot; cbn [map dot]; rewrite ?IH; ring.
  - intros spot. rewrite IH, (dot_step b spot). ring.
Qed.

(* p a + q b. *)
Definition mix (p : Z) (a : affine) (q : Z) (b : affine) : affine :=
  Affine (p * offset a + q * offset b) (p * rate a + q * rate b) (mixed p (slopes a) q (slopes b)).
Definition fixed (z : Z) : affine := Affine z 0 [].
Definition minus (a b : affine) : affine := mix 1 a (-1) b.
Definition shifted (z : Z) (a : affine) : affine := mix 1 a 1 (fixed z).
Definition negated (a : affine) : affine := minus (fixed 0) a.
(* It is at least 0 just where a is not. *)
Definition opposite (a : affine) : affine := minus (fixed (-1)) a.

(* The innermost index, the slope of a in it, a without it, and a inside one more loop. *)
Definition innermost : affine := Affine 0 0 [1].
Definition lead (a : affine) : Z := hd 0 (slopes a).
Definition outer (a : affine) : affine := Affine (offset a) (rate a) (tl (slopes a)).
Definition lifted (a : affine) : affine := Affine (offset a) (rate a) (0 :: slopes a).
(* a, with v for its innermost index. *)
Definition replaced (v a : affine) : affine := mix 1 (outer a) (lead a) v.

Definition is_fixed (a : affine) : bool := (rate a =? 0) && forallb (Z.eqb 0) (slopes a).

(* Divides a by the common factor of its coefficients, and rounds the offset down. *)
Definition tightened (a : affine) : affine :=
  let g := fold_right Z.gcd (Z.abs (rate a)) (slopes a) in
  if g <=? 1 then a else
  let b := Affine (offset a / g) (rate a / g) (map (fun s => s / g) (slopes a)) in
  let rest := mix 1 a (- g) b in
  if is_fixed rest && (0 <=? offset rest) && (offset rest <? g) then b else a.

(* A region is a list of facts, each of which is to be at least 0. *)
Notation region := (list affine).

Definition pruned : region -> region :=
  fold_right (fun a kept =>
    let follows b := let d := minus a b in is_fixed d && (0 <=? offset d) in
    if existsb follows (fixed 0 :: kept) then kept else a :: kept) [].

(* Consequences in which the coefficient [weight] has cancelled, as in Fourier's elimination. *)
Definition eliminated (weight : affine -> Z) (r : region) : region :=
  let falling := filter (fun b => weight b <? 0) r in
  let sums a := map (fun b => tightened (mix (Z.abs (weight b)) a (Z.abs (weight a)) b)) falling in
  filter (fun a => weight a =? 0) (pruned (r ++ flat_map sums (filter (fun a => 0 <? weight a) r))).

Definition projected (r : region) : region := map outer (eliminated lead r).

Definition is_empty (r : region) : bool :=
  let depth := list_max (map (fun a => length (slopes a)) r) in
  existsb (fun a => is_fixed a && (offset a <? 0)) (eliminated rate (Nat.iter depth projected r)).

Definition implies (r : region) (a : affine) : bool := is_empty (opposite a :: r).

(* The one value that the innermost index has throughout the region, if a fact shows that. *)
Definition pinned (r : region) : option affine :=
  option_map (fun a => mix (- lead a) (outer a) 0 (fixed 0))
    (find (fun a => if Z.abs (lead a) =? 1 then implies r (negated a) else false) r).

Section At.
Variable n : Z.

(* A spot has a value for each index. *)
Definition height (spot : list Z) (a : affine) : Z := offset a + rate a * n + dot (slopes a) spot.
Definition inside (spot : list Z) : region -> Prop := Forall (fun a => 0 <= height spot a).

Lemma height_mix spot p a q b : height spot (mix p a q b) = p * height spot a + q * height spot b.
Proof. unfold height. cbn [mix offset rate slopes]. rewrite dot_mixed. ring. Qed.

Lemma height_fixed spot z : height spot (fixed z) = z.
Proof. unfold height. cbn. ring. Qed.

Lemma height_step spot a : height spot a = lead a * hd 0 spot + height (tl spot) (outer a).
Proof. unfold height, lead. cbn [outer offset rate slopes]. rewrite dot_step. ring. Qed.

Lemma height_innermost j spot : height (j :: spot) innermost = j.
Proof. unfold height. cbn [innermost offset rate slopes dot hd]. ring. Qed.

Lemma height_lifted j spot a : height (j :: spot) (lifted a) = height spot a.
Proof. reflexivity. Qed.

Lemma height_replaced spot v a : height spot (replaced v a) = height (height spot v :: spot) a.
Proof. unfold replaced. rewrite height_mix, (height_step (_ :: _) a). cbn [hd tl]. ring. Qed.

Lemma is_fixed_ok spot a : is_fixed a = true -> height spot a = offset a.
Proof.
  intros [R%Z.eqb_eq S]%andb_prop. unfold height. enough (dot (slopes a) spot = 0) by nia.
  revert spot. induction (slopes a) as [|s rest IH]; intros spot; [easy|].
  apply andb_prop in S as [<-%Z.eqb_eq S]. now apply IH.
Qed.

Lemma tightened_same spot a : (0 <=? height spot (tightened a)) = (0 <=? height spot a).
Proof.
  unfold tightened. set (g := fold_right _ _ _). set (b := Affine _ _ _).
  destruct (Z.leb_spec g 1); [easy|]. destruct (_ && _) eqn:T; [|easy].
  apply andb_prop in T as [[F%(is_fixed_ok spot) L%Z.leb_le]%andb_prop U%Z.ltb_lt].
  rewrite height_mix in F. apply eq_true_iff_eq. rewrite !Z.leb_le. nia.
Qed.

Lemma tightened_ok spot a : 0 <= height spot a -> 0 <= height spot (tightened a).
Proof. now rewrite <- !Z.leb_le, tightened_same. Qed.

Lemma pruned_ok spot r : inside spot r -> inside spot (pruned r).
Proof.
  induction 1; [constructor|]. cbn [pruned fold_right].
  destruct (existsb _ _); [|constructor]; easy.
Qed.

Lemma eliminated_ok spot weight r : inside spot r -> inside spot (eliminated weight r).
Proof.
  intros R. apply (incl_Forall (incl_filter _ _)), pruned_ok, Forall_app. split; [exact R|].
  unfold inside in R. rewrite Forall_forall in *.
  intros c [a [[A%R _]%filter_In [b [<- [B%R _]%filter_In]]%in_map_iff]]%in_flat_map.
  apply tightened_ok. rewrite height_mix. nia.
Qed.

Lemma projected_ok spot r : inside spot r -> inside (tl spot) (projected r).
Proof.
  intros R%(eliminated_ok _ lead). apply Forall_map. unfold inside in R. rewrite Forall_forall in *.
  intros a A. specialize (R a A). apply filter_In in A as [_ L%Z.eqb_eq].
  now rewrite height_step, L in R.
Qed.

Theorem is_empty_sound spot r : is_empty r = true -> ~ inside spot r.
Proof.
  unfold is_empty. generalize (list_max (map (fun a => length (slopes a)) r)). intros depth E R.
  assert (P : exists spot, inside spot (Nat.iter depth projected r)).
  { clear E. induction depth as [|depth [other IH]]; [eauto|]. eexists. apply projected_ok, IH. }
  destruct P as [other P%(eliminated_ok _ rate)].
  apply existsb_exists in E as [a [A [F%(is_fixed_ok other) O%Z.ltb_lt]%andb_prop]].
  apply (proj1 (Forall_forall _ _) P) in A. lia.
Qed.

Lemma implies_ok spot r a : implies r a = true -> inside spot r -> 0 <= height spot a.
Proof.
  intros I R. apply Z.nlt_ge. intros A. apply (is_empty_sound spot _ I). constructor; [|exact R].
  unfold opposite, minus. rewrite height_mix, height_fixed. lia.
Qed.

Lemma pinned_ok j spot r v : pinned r = Some v -> inside (j :: spot) r -> j = height spot v.
Proof.
  unfold pinned. destruct (find _ r) as [a|] eqn:F; intros [= <-] R.
  apply find_some in F as [A F]. destruct (Z.eqb_spec (Z.abs (lead a)) 1); [|discriminate].
  apply (implies_ok _ _ _ F) in R as N. apply (proj1 (Forall_forall _ _) R) in A.
  unfold negated, minus in N. rewrite height_mix, height_fixed in *.
  rewrite height_step in A, N. cbn [hd tl] in *.
  assert (L : lead a = 1 \/ lead a = -1) by lia. destruct L as [L|L]; rewrite L in *; lia.
Qed.

End At.

(* Spells out the heights of sums of affine forms. *)
Ltac heights :=
  unfold opposite, negated, shifted, minus in *;
  repeat rewrite ?height_mix, ?height_fixed, ?height_innermost, ?height_lifted in *.

End Regions.
