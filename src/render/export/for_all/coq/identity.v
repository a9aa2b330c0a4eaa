(* A test that a function by cases is 0 throughout a region. *)
Module Identity.
Import Ranges Regions Elements Pieces.

(* The terms that share a factor in the innermost index must pass the test together, without it. *)
Fixpoint by_factors (test : element -> bool) (fuel : nat) (e : element) : bool :=
  match e, fuel with
  | [], _ => true
  | _, O => false
  | m :: _, S fuel =>
    let (alike, others) := partition (fun k => same_factor (inner k) (inner m)) e in
    test (map outside alike) && by_factors test fuel others
  end.

Section From.
Variable first : Z.

(* If the region bounds n from above, the element is worked out at each of a few values. *)
Definition at_few (r : region) (e : element) : bool :=
  existsb (fun a =>
    let last := offset a in
    if (last <? first + 64)%Z && implies r (Affine last (-1) []) then
      forallb (fun n =>
        if within n [] r then Qeq_bool (amount first n [] e) 0 else true) (range first last)
    else false) r.

(* [depth] counts the indices. One that the region pins is replaced by its value. *)
Fixpoint is_zero (depth : nat) (r : region) (e : element) : bool :=
  match e, depth with
  | [], _ => true
  | _, O => at_few r e
  | _, S depth =>
    match pinned r with
    | Some v =>
      match substituted first v e with
      | Some e => is_zero depth (map (fun a => tightened (replaced v a)) r) e
      | None => false
      end
    | None => by_factors (is_zero depth (projected r)) (length e) e
    end
  end.

(* Splits the context until the facts are decided: [yes] tests where all hold, and [no]
   elsewhere. *)
Fixpoint decide (yes no : region -> bool) (facts context : region) : bool :=
  match facts with
  | [] => yes context
  | a :: facts =>
    if implies context a then decide yes no facts context
    else no (tightened (opposite a) :: context) && decide yes no facts (tightened a :: context)
  end.

Fixpoint cancel (depth : nat) (all : pieces) (sum : element) (context : region) : bool :=
  match all with
  | [] => is_zero depth context sum
  | (r, e) :: all =>
    if is_empty (r ++ context) then cancel depth all sum context
    else decide (cancel depth all (plus e sum)) (cancel depth all sum) r context
  end.

Variable n : Z.
Hypothesis from_first : (first <= n)%Z.

Lemma by_factors_ok test j spot : (forall e, test e = true -> amount first n spot e == 0) ->
  forall fuel e, by_factors test fuel e = true -> amount first n (j :: spot) e == 0.
Proof.
  intros Test. induction fuel as [|fuel IH]; intros [|m e]; try easy. cbn [by_factors].
  generalize (m :: e). clear e. intros e. destruct (partition _ e) as [alike others] eqn:P.
  intros [A%Test O%IH]%andb_prop.
  enough (E : amount first n (j :: spot) e ==
    factor_at first n j (inner m) * amount first n spot (map outside alike)
    + amount first n (j :: spot) others) by (rewrite E, A, O; ring).
  clear A O. revert alike others P.
  induction e as [|k e Rest]; cbn [partition]; intros alike others.
  - intros [= <- <-]. cbn [map amount]. ring.
  - destruct (partition _ e) as [a o], (same_factor _ _) eqn:S; intros [= <- <-];
      cbn [map amount]; rewrite (Rest _ _ eq_refl); [|ring].
    rewrite monomial_step, (same_factor_ok first n from_first _ _ _ S). ring.
Qed.

Lemma at_few_ok r e : at_few r e = true -> inside n [] r -> amount first n [] e == 0.
Proof.
  intros [a [_ H]]%existsb_exists R. cbn zeta in H. destruct (_ && _) eqn:B; [|easy].
  apply andb_prop in B as [_ B]. apply (implies_ok _ _ _ _ B) in R as N.
  unfold height in N. cbn [offset rate slopes dot] in N.
  assert (I : In n (range first (offset a))) by (apply in_range; lia).
  apply (Exact.each H) in I. destruct (within_spec n [] r); [now apply Qeq_bool_eq | easy].
Qed.

Lemma is_zero_ok spot : forall r e,
  is_zero (length spot) r e = true -> inside n spot r -> amount first n spot e == 0.
Proof.
  induction spot as [|j spot IH]; intros r [|m e]; try easy; [apply at_few_ok|].
  cbn [length is_zero]. destruct (pinned r) as [v|] eqn:P; intros H R.
  - pose proof (substituted_ok first n from_first v (m :: e)) as S.
    destruct (substituted _ _ _) as [s|]; [|easy].
    rewrite (pinned_ok _ _ _ _ _ P R). rewrite <- (S spot). apply (IH _ _ H), Forall_map.
    refine (Forall_impl _ _ R). intros a A. apply tightened_ok.
    now rewrite height_replaced, <- (pinned_ok _ _ _ _ _ P R).
  - refine (by_factors_ok _ _ _ _ _ _ H). intros g G. exact (IH _ _ G (projected_ok _ _ _ R)).
Qed.

Lemma decide_ok yes no spot facts : forall context,
  decide yes no facts context = true -> inside n spot context ->
  exists narrower, inside n spot narrower /\ (if within n spot facts then yes else no) narrower
    = true.
Proof.
  induction facts as [|a facts IH]; cbn [decide within forallb]; intros context H C; [eauto|].
  destruct (implies context a) eqn:I.
  - rewrite (proj2 (Z.leb_le _ _) (implies_ok _ _ _ _ I C)). exact (IH _ H C).
  - apply andb_prop in H as [N Y]. destruct (Z.leb_spec 0 (height n spot a)).
    + apply (IH _ Y). constructor; [now apply tightened_ok | exact C].
    + eexists. split; [|exact N]. constructor; [apply tightened_ok; heights; lia | exact C].
Qed.

Theorem cancel_sound spot all : forall sum context,
  cancel (length spot) all sum context = true -> inside n spot context ->
  total first n spot all + amount first n spot sum == 0.
Proof.
  induction all as [|[r e] all IH]; cbn [cancel total fst snd]; intros sum context H C.
  - now rewrite (is_zero_ok _ _ _ H C).
  - destruct (is_empty _) eqn:E.
    + rewrite (outside_empty _ _ _ _ _ _ E C). specialize (IH _ _ H C). lra.
    + destruct (decide_ok _ _ _ _ _ H C) as [narrower [N D]]. unfold piece_at.
      destruct (within n spot r); apply IH in D; rewrite ?amount_plus in D by easy; try easy; lra.
Qed.

End From.
End Identity.
