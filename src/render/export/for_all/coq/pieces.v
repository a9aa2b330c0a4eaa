(* Functions by cases: sums of elements, each of which counts only within its region. Every term of
   a program is brought into this form, in which no sum over an index is left. *)
Module Pieces.
Import Ranges Regions Elements.

Definition pieces := list (region * element).

Definition everywhere (e : element) : pieces := [([], e)].
Definition one : pieces := everywhere (of_number 1).

(* Drops the pieces and the facts that the context decides. *)
Definition tidy (context : region) : pieces -> pieces :=
  flat_map (fun '(r, e) =>
    match e with
    | [] => []
    | _ =>
      if is_empty (r ++ context) then []
      else [(filter (fun a => negb (implies context a)) r, e)]
    end).

Definition multiplied (context : region) (a b : pieces) : pieces :=
  tidy context (flat_map (fun p => map (fun q => (fst p ++ fst q, product (snd p) (snd q))) b) a).

Definition negative : pieces -> pieces := map (fun p => (fst p, less [] (snd p))).

(* The one element of a function without cases. *)
Fixpoint plain (all : pieces) : option element :=
  match all with
  | [] => Some []
  | ([], e) :: rest => bind (plain rest) (fun sum => Some (plus e sum))
  | _ => None
  end.

Definition both (a b : option pieces) : option pieces :=
  bind a (fun a => bind b (fun b => Some (a ++ b))).

(* What [body] gives where the fact holds, and 0 elsewhere. *)
Definition under (context : region) (fact : affine) (body : region -> option pieces) :
  option pieces :=
  if is_empty (fact :: context) then Some []
  else bind (body (fact :: context)) (fun all =>
    Some (tidy context (map (fun p => (fact :: fst p, snd p)) all))).

Definition fork (context : region) (fact : affine) (yes no : region -> option pieces) :=
  both (under context fact yes) (under context (opposite fact) no).

Section From.
Variable first : Z.

(* The sum, from [low] to [high] and where the facts hold, of the element whose antidifference is F.
   Each fact on the index may move one of the ends. *)
Fixpoint between (F : option element) (facts : region) (low high : affine) (context : region) :=
  match facts with
  | [] =>
    under context (minus high low) (fun _ =>
      bind F (fun F => bind (substituted first (shifted 1 high) F) (fun top =>
      bind (substituted first low F) (fun bottom => Some (everywhere (less top bottom))))))
  | a :: facts =>
    let rest := between F facts in
    match lead a with
    | 0%Z => under context (outer a) (rest low high)
    | 1%Z =>
      let from := negated (outer a) in
      fork context (minus low from) (rest low high) (rest from high)
    | (-1)%Z => fork context (minus (outer a) high) (rest low high) (rest low (outer a))
    | _ => None
    end
  end.

(* The context inside a loop. *)
Definition looping (low high : affine) (context : region) : region :=
  minus innermost (lifted low) :: minus (lifted high) innermost :: map lifted context.

Definition sum_of_piece (low high : affine) (context r : region) (e : element) : option pieces :=
  match pinned (r ++ looping low high context) with
  | Some v =>
    bind (substituted first v e) (fun e =>
    Some (tidy context [(minus v low :: minus high v :: map (replaced v) r, e)]))
  | None => between (antidifference first 1000 e) r low high context
  end.

Definition summed (low high : affine) (context : region) : pieces -> option pieces :=
  fold_right (fun p => both (sum_of_piece low high context (fst p) (snd p))) (Some []).

Variable n : Z.
Hypothesis from_first : (first <= n)%Z.

Definition within (spot : list Z) : region -> bool := forallb (fun a => (0 <=? height n spot a)%Z).
Definition piece_at (spot : list Z) (r : region) (e : element) : Q :=
  if within spot r then amount first n spot e else 0.

Fixpoint total (spot : list Z) (all : pieces) : Q :=
  match all with [] => 0 | p :: all => piece_at spot (fst p) (snd p) + total spot all end.

(* The result, if there is one, is the function f throughout the context. *)
Definition denotes (context : region) (result : option pieces) (f : list Z -> Q) : Prop :=
  yields result (fun all => forall spot, inside n spot context -> total spot all == f spot).

Lemma denotes_same {context result f g} : denotes context result f ->
  (forall spot, inside n spot context -> f spot == g spot) -> denotes context result g.
Proof. intros D E. apply (yields_weaken D). intros all A spot C. now rewrite A, E. Qed.

Lemma within_spec spot r : reflect (inside n spot r) (within spot r).
Proof.
  apply iff_reflect. unfold inside, within. rewrite Forall_forall, forallb_forall.
  split; intros H a A; apply Z.leb_le; auto.
Qed.

Lemma piece_cons spot a r e :
  piece_at spot (a :: r) e = if (0 <=? height n spot a)%Z then piece_at spot r e else 0.
Proof. unfold piece_at. cbn [within forallb]. now destruct (0 <=? _)%Z. Qed.

Lemma total_app spot a b : total spot (a ++ b) == total spot a + total spot b.
Proof. induction a as [|p a IH]; cbn [app total]; rewrite ?IH; ring. Qed.

Lemma total_everywhere spot e : total spot (everywhere e) == amount first n spot e.
Proof. apply Qplus_0_r. Qed.

Lemma total_one spot : total spot one == 1.
Proof. unfold one. now rewrite total_everywhere, amount_number. Qed.

Lemma outside_empty spot r context e : is_empty (r ++ context) = true -> inside n spot context ->
  piece_at spot r e = 0.
Proof.
  intros E C. unfold piece_at. destruct (within_spec spot r); [|easy].
  destruct (is_empty_sound n spot _ E). now apply Forall_app.
Qed.

Lemma total_tidy spot context all :
  inside n spot context -> total spot (tidy context all) == total spot all.
Proof.
  intros C. unfold tidy. induction all as [|[r e] all IH]; [easy|].
  cbn [flat_map total fst snd]. rewrite total_app, IH. apply Qplus_inj_r. clear IH.
  destruct e as [|m e]; [unfold piece_at; now destruct (within spot r)|].
  destruct (is_empty _) eqn:E; [now rewrite (outside_empty _ _ _ _ E C)|]. clear E.
  cbn [total fst snd]. rewrite Qplus_0_r. induction r as [|a r IH]; [easy|]. cbn [filter].
  destruct (implies context a) eqn:I; cbn [negb]; rewrite !piece_cons.
  - now rewrite (proj2 (Z.leb_le _ _) (implies_ok _ _ _ _ I C)).
  - now destruct (0 <=? _)%Z.
Qed.

Lemma total_multiplied spot context a b : inside n spot context ->
  total spot (multiplied context a b) == total spot a * total spot b.
Proof.
  intros C. unfold multiplied. rewrite total_tidy by exact C.
  induction a as [|p a IH]; cbn [flat_map total]; [ring|].
  rewrite total_app, IH, Qmult_plus_distr_l. apply Qplus_inj_r. clear IH.
  induction b as [|q b IH]; cbn [map total fst snd]; [ring|]. rewrite IH.
  unfold piece_at, within. rewrite forallb_app.
  destruct (forallb _ (fst p)), (forallb _ (fst q)); cbn [andb]; rewrite ?amount_product by easy;
    ring.
Qed.

Lemma total_negative spot all : total spot (negative all) == - total spot all.
Proof.
  unfold negative. induction all as [|p all IH]; [easy|]. cbn [map total fst snd]. rewrite IH.
  unfold piece_at. destruct (within _ _); rewrite ?amount_less by easy; cbn [amount]; ring.
Qed.

Lemma plain_ok all :
  yields (plain all) (fun e => forall spot, amount first n spot e == total spot all).
Proof.
  induction all as [|[[] e] all IH]; try easy. cbn [plain].
  step IH as sum S. intros spot. now rewrite amount_plus, S.
Qed.

Lemma both_ok {context a b f g} : denotes context a f -> denotes context b g ->
  denotes context (both a b) (fun spot => f spot + g spot).
Proof. intros A B. step A as p P. step B as q R. intros spot C. now rewrite total_app, P, R. Qed.

Lemma under_ok {context} fact {body f} : denotes (fact :: context) (body (fact :: context)) f ->
  denotes context (under context fact body)
    (fun spot => if (0 <=? height n spot fact)%Z then f spot else 0).
Proof.
  intros D. unfold under. destruct (is_empty _) eqn:E.
  - intros spot C. destruct (Z.leb_spec 0 (height n spot fact)); [|easy].
    destruct (is_empty_sound n spot _ E). now constructor.
  - step D as all A. intros spot C. rewrite total_tidy by exact C.
    transitivity (if (0 <=? height n spot fact)%Z then total spot all else 0).
    + clear A. induction all as [|p all IH]; cbn [map total fst snd]; rewrite ?IH, ?piece_cons;
        destruct (0 <=? _)%Z; ring.
    + destruct (Z.leb_spec 0 (height n spot fact)); [|easy]. apply A. now constructor.
Qed.

Lemma fork_ok {context} fact {yes no f g} :
  (forall inner, denotes inner (yes inner) f) -> (forall inner, denotes inner (no inner) g) ->
  denotes context (fork context fact yes no)
    (fun spot => if (0 <=? height n spot fact)%Z then f spot else g spot).
Proof.
  intros Y N. apply (denotes_same (both_ok (under_ok _ (Y _)) (under_ok _ (N _)))). intros spot _.
  destruct (Z.leb_spec 0 (height n spot fact)), (Z.leb_spec 0 (height n spot (opposite fact)));
    try ring; exfalso; heights; lia.
Qed.

Definition sum_at (low high : affine) (f : list Z -> Q) (spot : list Z) : Q :=
  sum (height n spot low) (height n spot high) (fun j => f (j :: spot)).

(* Decides, for one value of the index, the fact that [Step] takes off a region. *)
Ltac by_step Step :=
  intros; cbn beta; rewrite Step;
  match goal with |- context [(0 <=? ?h)%Z] => destruct (Z.leb_spec 0 h) end;
  try easy; exfalso; heights; lia.

Lemma between_ok e facts : forall low high context,
  denotes context (between (antidifference first 1000 e) facts low high context)
    (sum_at low high (fun spot => piece_at spot facts e)).
Proof.
  pose proof (antidifference_sound first n from_first 1000 e) as A.
  revert A. generalize (antidifference first 1000 e). intros primitive A.
  induction facts as [|a facts IH]; intros low high context; cbn [between].
  - eapply denotes_same;
      [apply (under_ok _ (f := sum_at low high (fun spot => amount first n spot e)))|].
    + step A as F E. step (substituted_ok first n from_first _ F) as top Top.
      step (substituted_ok first n from_first _ F) as bottom Bottom. intros spot L%Forall_inv.
      rewrite total_everywhere, amount_less, Top, Bottom by easy. unfold sum_at.
      rewrite (telescope _ _ _ (fun j => amount first n (j :: spot) F)); [|easy|heights; lia].
      now replace (height n spot (shifted 1 high)) with (height n spot high + 1)%Z
        by (heights; lia).
    + intros spot _. cbn beta. destruct (Z.leb_spec 0 (height n spot (minus high low))); [easy|].
      unfold sum_at. rewrite sum_empty; [easy | heights; lia].
  - assert (Step : forall spot j, piece_at (j :: spot) (a :: facts) e =
      if (0 <=? lead a * j + height n spot (outer a))%Z then piece_at (j :: spot) facts e else 0)
      by (intros; now rewrite piece_cons, height_step).
    destruct (lead a) as [|[]|[]]; try easy.
    + apply (denotes_same (under_ok _ (IH _ _ _))). intros spot _. unfold sum_at. symmetry.
      destruct (Z.leb_spec 0 (height n spot (outer a))); [apply sum_same | apply sum_zero];
        by_step Step.
    + apply (denotes_same (fork_ok _ (IH _ _) (IH _ _))). intros spot _. unfold sum_at. symmetry.
      destruct (Z.leb_spec 0 (height n spot (minus low (negated (outer a))))).
      * apply sum_same; by_step Step.
      * rewrite (sum_from_on _ (height n spot (negated (outer a))));
          [apply sum_same; by_step Step | heights; lia | by_step Step].
    + apply (denotes_same (fork_ok _ (IH _ _) (IH _ _))). intros spot _. unfold sum_at. symmetry.
      destruct (Z.leb_spec 0 (height n spot (minus (outer a) high))).
      * apply sum_same; by_step Step.
      * rewrite (sum_up_to _ (height n spot (outer a)));
          [apply sum_same; by_step Step | heights; lia | by_step Step].
Qed.

Lemma looping_ok spot low high context j : inside n spot context ->
  (height n spot low <= j <= height n spot high)%Z ->
    inside n (j :: spot) (looping low high context).
Proof. intros C J. do 2 (constructor; [heights; lia|]). now apply Forall_map. Qed.

Lemma sum_of_piece_ok low high context r e :
  denotes context (sum_of_piece low high context r e)
    (sum_at low high (fun spot => piece_at spot r e)).
Proof.
  unfold sum_of_piece. destruct (pinned _) as [v|] eqn:P; [|apply between_ok].
  step (substituted_ok first n from_first v e) as s S. intros spot C.
  rewrite total_tidy by exact C. cbn [total fst snd]. unfold sum_at.
  rewrite Qplus_0_r, !piece_cons, (sum_single _ _ (height n spot v)).
  - destruct (Z.leb_spec 0 (height n spot (minus v low))),
      (Z.leb_spec 0 (height n spot (minus high v))),
      (Z.leb_spec (height n spot low) (height n spot v)),
        (Z.leb_spec (height n spot v) (height n spot high));
      try easy; try (exfalso; heights; lia).
    cbn [andb]. clear P. induction r as [|a r IH]; [apply S|].
    cbn [map]. rewrite !piece_cons, height_replaced. now destruct (0 <=? _)%Z.
  - intros j J Other. unfold piece_at. destruct (within_spec (j :: spot) r); [|easy].
    destruct Other. apply (pinned_ok _ _ _ _ _ P), Forall_app. split; [easy | now apply looping_ok].
Qed.

Theorem summed_sound low high context all :
  denotes context (summed low high context all) (sum_at low high (fun spot => total spot all)).
Proof.
  induction all as [|p all IH]; [intros spot _; symmetry; now apply sum_zero|].
  apply (denotes_same (both_ok (sum_of_piece_ok _ _ _ _ _) IH)). intros spot _.
  symmetry. apply sum_plus.
Qed.

End From.
End Pieces.
