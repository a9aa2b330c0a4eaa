(* A claim holds if its gap, less multiples of the rows' gaps, depends on no unknown and is not
   negative. That difference is linear, so it is enough that no single unknown changes it. *)
Module Duality.
Import Ranges Family.

Fixpoint constant (t : term) : bool :=
  match t with
  | Unknown _ => false
  | Add a b | Sub a b | Mul a b | Div a b | If _ a b => constant a && constant b
  | Neg a | Pow a _ | Sum _ _ a => constant a
  | _ => true
  end.

(* Whether it is linear in unknowns whose keys all have this width. *)
Fixpoint linear (width : nat) (t : term) : bool :=
  match t with
  | Unknown key => (length key =? width)%nat
  | Add a b | Sub a b | If _ a b => linear width a && linear width b
  | Mul a b => if constant a then linear width b else linear width a && constant b
  | Div a b => linear width a && constant b
  | Neg a | Sum _ _ a => linear width a
  | _ => constant t
  end.

Definition form := list (list Z * Q).
Definition total (x : list Z -> Q) : form -> Q :=
  fold_right (fun e rest => Exact.add (snd e * x (fst e)) rest) 0.
Definition scaled (c : Q) : form -> form := map (fun e => (fst e, c * snd e)).

Lemma total_cons x e f : total x (e :: f) == snd e * x (fst e) + total x f.
Proof. apply Exact.add_eq. Qed.

Lemma total_app x f g : total x (f ++ g) == total x f + total x g.
Proof.
  induction f as [|e f IH]; cbn [app]; rewrite ?total_cons, ?IH; cbn [total fold_right]; ring.
Qed.

Lemma total_scaled x c f : total x (scaled c f) == c * total x f.
Proof.
  induction f as [|e f IH]; [cbn; ring|].
  cbn [scaled map]. rewrite !total_cons. fold (scaled c). rewrite IH. cbn [fst snd]. ring.
Qed.

Lemma total_range x low high f :
  total x (flat_map f (range low high)) == sum low high (fun j => total x (f j)).
Proof.
  unfold range, sum. generalize (Z.to_nat (high + 1 - low)). intros count. revert low.
  induction count as [|count IH]; intros low; cbn [counted flat_map sum_from]; [easy|].
  now rewrite Qred_correct, total_app, IH.
Qed.

Definition unit (key : list Z) : list Z -> Q := fun other => if same_key other key then 1 else 0.

(* The unknowns are set to 0 one by one, which changes nothing. *)
Lemma cancels f keys : (forall key, In key keys -> total (unit key) f == 0) ->
  forall x, (forall e, In e f -> In (fst e) keys \/ x (fst e) == 0) -> total x f == 0.
Proof.
  induction keys as [|key keys IH]; intros U x Rest.
  - clear U. induction f as [|e f IH]; [easy|].
    rewrite total_cons, IH by (intros; apply Rest; now right).
    destruct (Rest e (or_introl eq_refl)) as [[]| ->]. ring.
  - assert (E : total x f
      == total (fun k => x k - x key * unit key k) f + x key * total (unit key) f).
    { clear. induction f as [|e f IH]; [cbn; ring|]. rewrite !total_cons, IH. ring. }
    rewrite E, U, IH; [ring | intros; apply U; now right | | now left].
    intros e I. unfold unit. destruct (same_key_spec (fst e) key) as [->|]; [right; ring|].
    destruct (Rest e I) as [[|]|]; [congruence | now left | right; lra].
Qed.

Section At.
Variable n : Z.

Fixpoint terms (loops : list Z) (t : term) : form :=
  match t with
  | Unknown key => [(map (whole n loops) key, 1)]
  | Add a b => terms loops a ++ terms loops b
  | Sub a b => terms loops a ++ scaled (-1) (terms loops b)
  | Mul a b =>
    if constant a then scaled (value n origin loops a) (terms loops b)
    else scaled (value n origin loops b) (terms loops a)
  | Div a b => scaled (/ value n origin loops b) (terms loops a)
  | Neg a => scaled (-1) (terms loops a)
  | Sum low high a =>
    flat_map (fun j => terms (j :: loops) a) (range (whole n loops low) (whole n loops high))
  | If c a b => if passes n loops c then terms loops a else terms loops b
  | _ => []
  end.

Lemma constant_ok x t :
  constant t = true -> forall loops, value n x loops t == value n origin loops t.
Proof.
  induction t; cbn [constant value]; intros C loops; Exact.facts; try easy;
    try (destruct (passes n loops c); now auto); try (apply sum_same; now auto);
    now rewrite ?IHt, ?IHt1, ?IHt2.
Qed.

Lemma terms_ok width x t : linear width t = true ->
  forall loops, value n x loops t == value n origin loops t + total x (terms loops t).
Proof.
  induction t; cbn [linear]; intros L loops;
    try (rewrite (constant_ok x _ L); cbn [terms total fold_right]; ring); cbn [terms value];
    try destruct (constant t1) eqn:C; try destruct (passes n loops c); Exact.facts; auto;
    rewrite ?total_app, ?total_scaled.
  1: rewrite total_cons; unfold origin; cbn [total fold_right fst snd]; ring.
  1-4: rewrite IHt1, IHt2 by assumption; ring.
  1: rewrite (constant_ok x t1), IHt2 by assumption; ring.
  1-3: rewrite (constant_ok x t2), IHt1 by assumption; unfold Qdiv; ring.
  - rewrite IHt by assumption. ring.
  - rewrite total_range, <- sum_plus. apply sum_same. auto.
Qed.

Lemma terms_width width t : linear width t = true ->
  forall loops, Forall (fun e => length (fst e) = width) (terms loops t).
Proof.
  induction t; cbn [linear terms]; intros L loops; try destruct (constant t1);
    try destruct (passes n loops c); Exact.facts; unfold scaled;
    rewrite ?Forall_app, ?Forall_map, ?Forall_flat_map; cbn [fst]; auto.
  - repeat constructor. cbn [fst]. rewrite map_length. now apply Nat.eqb_eq.
  - apply Forall_forall. auto.
Qed.

Definition flat (t : term) : Prop := forall x, value n x [] t == value n origin [] t.

Lemma flat_by_units width t : linear width t = true ->
  (forall key, length key = width -> value n (unit key) [] t == value n origin [] t) -> flat t.
Proof.
  intros L U x. rewrite (terms_ok _ x _ L), (cancels _ (map fst (terms [] t))); [ring| |].
  - intros key [e [<- I]]%in_map_iff.
    pose proof (U _ (proj1 (Forall_forall _ _) (terms_width _ _ L []) _ I)) as E.
    rewrite (terms_ok _ _ _ L) in E. lra.
  - intros e I. left. now apply in_map.
Qed.

End At.

(* Only an equation may have a multiplier of either sign. *)
Inductive multiplier := Signed (y : Evident.evident) | Free (y : term).

Fixpoint weighed (first : Z) (c : condition) (y : multiplier) : term :=
  match c, y with
  | Each low high c, _ => Sum low high (weighed first c y)
  | Row guard a how b, Signed y => Mul (Evident.written first y) (gap guard a how b)
  | Row guard a Equals b, Free y => Mul y (gap guard a Equals b)
  | _, _ => Number 0
  end.

Lemma weighed_sign first n x c y : (first <= n)%Z ->
  forall loops, meets n x loops c -> 0 <= value n x loops (weighed first c y).
Proof.
  intros N. induction c as [low high c IH|guard a how b]; intros loops M.
  - apply sum_nonnegative. intros j J. apply IH, M, J.
  - apply meets_gap in M. destruct y as [y|y].
    + pose proof (Evident.evident_sound first n x loops y N).
      destruct how; cbn [weighed value related] in *; nra.
    + destruct how; cbn [weighed value related] in *; nra.
Qed.

(* The gap of a claim that is one inequality, less the multiples of the rows. *)
Definition remainder first (all : list condition) (claim : condition) (ys : list multiplier) :=
  match claim with
  | Row guard a ((AtLeast | AtMost) as how) b =>
    fold_right (fun cy rest => Sub rest (weighed first (fst cy) (snd cy)))
      (gap guard a how b) (combine all ys)
  | _ => Number (-1)
  end.

Theorem weak_duality first n all claim ys : (first <= n)%Z ->
  flat n (remainder first all claim ys) -> 0 <= value n origin [] (remainder first all claim ys) ->
  bounded all claim n.
Proof.
  intros N Flat R x H%holds_all. rewrite <- (Flat x) in R. clear Flat.
  destruct claim as [|guard a how b]; [now destruct R|].
  assert (Le : forall t, value n x [] (fold_right
    (fun cy rest => Sub rest (weighed first (fst cy) (snd cy))) t
      (combine all ys)) <= value n x [] t).
  { clear R. intros t. revert ys.
    induction H as [|c all C _ IH]; intros [|y ys]; try apply Qle_refl.
    cbn [combine fold_right value fst snd]. specialize (IH ys).
    pose proof (weighed_sign first n x c y N [] C). lra. }
  apply meets_gap. destruct how; [| |now destruct R]; exact (Qle_trans _ _ _ R (Le _)).
Qed.

End Duality.
Import Duality (multiplier(..)).
