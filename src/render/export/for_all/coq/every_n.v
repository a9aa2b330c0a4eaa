From Coq Require ZifyBool.

(* For every n from some first one on, the point and the multipliers are checked by identities. *)
Module EveryN.
Import Ranges Family Duality Regions Elements Pieces.

(* [loops] has an affine form for each index of the term. *)
Fixpoint affine_of (loops : list affine) (i : index) : affine :=
  match i with
  | Literal z => fixed z
  | TheN => Affine 0 1 []
  | Index k => nth k loops (fixed 0)
  | Plus a b => mix 1 (affine_of loops a) 1 (affine_of loops b)
  | Minus a b => minus (affine_of loops a) (affine_of loops b)
  | Times z a => mix z (affine_of loops a) 0 (fixed 0)
  end.

Definition indicator (context facts : region) : pieces :=
  tidy context [(map tightened facts, of_number 1)].

(* 1 where the test passes, and 0 elsewhere. *)
Fixpoint passing (context : region) (loops : list affine) (c : test) : pieces :=
  let ahead a b := minus (affine_of loops a) (affine_of loops b) in
  match c with
  | Le a b => indicator context [ahead b a]
  | Lt a b => indicator context [opposite (ahead a b)]
  | Eq a b => indicator context [ahead a b; ahead b a]
  | Both a b => multiplied context (passing context loops a) (passing context loops b)
  | OneOf a b =>
    let a := passing context loops a in
    a ++ multiplied context (one ++ negative a) (passing context loops b)
  | Not a => one ++ negative (passing context loops a)
  end.

(* Gives an unknown its value from the context, from some further affine forms, and from its key. *)
Definition lookup := region -> list affine -> list affine -> option pieces.

Definition entered (loops : list affine) : list affine := innermost :: map lifted loops.

Section From.
Variable first : Z.

Fixpoint expand (look : lookup) (context : region) (further loops : list affine) (t : term) :=
  let part := expand look context further loops in
  let times a b := Some (multiplied context a b) in
  match t with
  | Number q => Some (tidy context (everywhere (of_number q)))
  | Whole i => Some (everywhere (of_affine first (affine_of loops i)))
  | Unknown key => look context further (map (affine_of loops) key)
  | Add a b => both (part a) (part b)
  | Sub a b => both (part a) (bind (part b) (fun b => Some (negative b)))
  | Mul a b =>
    bind (part b) (fun b => match b with [] => Some [] | _ => bind (part a) (times b) end)
  | Div a b =>
    bind (part b) (fun b => bind (plain b) (fun b => bind (inverse b) (fun b =>
    bind (part a) (times (everywhere b)))))
  | Neg a => bind (part a) (fun a => Some (negative a))
  | Pow a i =>
    bind (part a) (fun a => bind (plain a) (fun a =>
    bind (power a (affine_of loops i)) (fun p => Some (everywhere p))))
  | Sum low high a =>
    let (low, high) := (affine_of loops low, affine_of loops high) in
    bind (expand look (looping low high context) (map lifted further) (entered loops) a)
      (summed first low high context)
  | If c a b =>
    let c := passing context loops c in
    let branch c t := match c with [] => Some [] | _ => bind (part t) (times c) end in
    both (branch c a) (branch (one ++ negative c) b)
  | Listed _ _ => None
  end.

Definition at_origin : lookup := fun _ _ _ => Some [].

(* The point is a term whose indices are the key. *)
Definition at_point (point : term) : lookup :=
  fun context _ key => expand at_origin context [] key point.

Fixpoint agreeing (a b : list affine) : option region :=
  match a, b with
  | [], [] => Some []
  | i :: a, j :: b => bind (agreeing a b) (fun r => Some (minus i j :: minus j i :: r))
  | _, _ => None
  end.

(* The unknown whose key is the further forms is 1, and the others are 0. *)
Definition at_unit : lookup :=
  fun context further key => bind (agreeing key further) (fun r => Some (indicator context r)).

Definition vanishes (depth : nat) (context : region) (result : option pieces) : bool :=
  match result with Some all => Identity.cancel first depth all [] context | None => false end.

Definition from_first : region := [Affine (- first) 1 []].

(* Whether the condition holds at the point, with a gap that is the evident term. *)
Fixpoint met (point : term) (slack : Evident.evident) context loops (c : condition) : bool :=
  match c with
  | Each low high c =>
    met point slack (looping (affine_of loops low) (affine_of loops high) context) (entered loops) c
  | Row guard a how b =>
    let slack := match how with Equals => Number 0 | _ => Evident.written first slack end in
    vanishes (length loops) context
      (expand (at_point point) context [] loops (Sub (gap guard a how b) slack))
  end.

Definition any_key (width : nat) : list affine := Nat.iter width entered [].

Definition proves (width : nat) (t : term) (slack : Evident.evident) : bool :=
  let key := any_key width in
  linear width t
  && vanishes width from_first (both (expand at_unit from_first key [] t)
       (expand at_origin from_first key [] (Neg t)))
  && vanishes 0 from_first
    (expand at_origin from_first [] [] (Sub t (Evident.written first slack))).

Section At.
Variable n : Z.
Hypothesis N : (first <= n)%Z.

Let heights spot := map (height n spot).

Lemma affine_of_ok spot loops i :
  height n spot (affine_of loops i) = whole n (heights spot loops) i.
Proof.
  induction i; cbn [affine_of whole]; Regions.heights; try lia.
  - unfold height. cbn [offset rate slopes dot]. lia.
  - now rewrite <- (map_nth (height n spot)), height_fixed.
Qed.

Lemma heights_lifted j spot forms : heights (j :: spot) (map lifted forms) = heights spot forms.
Proof. apply map_map. Qed.

Lemma heights_entered j spot loops : heights (j :: spot) (entered loops) = j :: heights spot loops.
Proof.
  rewrite <- (heights_lifted j spot loops). cbn [entered heights map]. now rewrite height_innermost.
Qed.

Lemma indicator_ok spot context facts : inside n spot context ->
  total first n spot (indicator context facts) == if within n spot facts then 1 else 0.
Proof.
  intros C. unfold indicator. rewrite total_tidy by easy. cbn [total fst snd]. rewrite Qplus_0_r.
  induction facts as [|a facts IH]; [now apply amount_number|].
  cbn [map within forallb]. rewrite piece_cons, tightened_same. now destruct (0 <=? _)%Z.
Qed.

Lemma passing_ok spot context loops c : inside n spot context ->
  total first n spot (passing context loops c) == if passes n (heights spot loops) c then 1 else 0.
Proof.
  intros C. induction c as [a b|a b|a b|a A b B|a A b B|a A]; cbn [passing passes].
  1-3: rewrite indicator_ok by exact C; cbn [within forallb]; Regions.heights;
    rewrite !affine_of_ok;
    match goal with |- (if ?p then _ else _) == if ?q then _ else _ => replace p with q by lia end;
      easy.
  all: repeat rewrite ?total_app, ?total_multiplied, ?total_negative, ?total_one, ?A, ?B by easy;
    destruct (passes _ _ a); try destruct (passes _ _ b); easy.
Qed.

(* The lookup gives the values [x further]. *)
Definition looks (look : lookup) (x : list Z -> list Z -> Q) : Prop := forall context further key,
  denotes first n context (look context further key)
    (fun spot => x (heights spot further) (heights spot key)).

Lemma scaled_ok {context result f} (scale : pieces) : denotes first n context result f ->
  denotes first n context (bind result (fun all => Some (multiplied context scale all)))
    (fun spot => total first n spot scale * f spot).
Proof. intros D. step D as all A. intros spot C. now rewrite total_multiplied, A. Qed.

Lemma lazily_scaled_ok {context result f} (scale : pieces) : denotes first n context result f ->
  denotes first n context
    match scale with
    | [] => Some []
    | _ => bind result (fun all => Some (multiplied context scale all))
    end
    (fun spot => total first n spot scale * f spot).
Proof. intros D. destruct scale; [intros spot _; cbn [total]; ring | now apply scaled_ok]. Qed.

Lemma negative_ok {context result f} : denotes first n context result f ->
  denotes first n context (bind result (fun all => Some (negative all))) (fun spot => - f spot).
Proof. intros D. step D as all A. intros spot C. now rewrite total_negative, A. Qed.

Theorem expand_sound look x t : looks look x -> forall context further loops,
  denotes first n context (expand look context further loops t)
    (fun spot => value n (x (heights spot further)) (heights spot loops) t).
Proof.
  intros L. induction t
    as [q|i|key|a A b B|a A b B|a A b B|a A b B|a A|a A i|low high a A|c a A b B|];
    intros context further loops; cbn [expand value];
    try pose proof (A context further loops) as A'; try pose proof (B context further loops) as B'.
  - intros spot C. now rewrite total_tidy, total_everywhere, amount_number.
  - intros spot C. now rewrite total_everywhere, amount_affine, affine_of_ok.
  - apply (denotes_same _ _ (L _ _ _)). intros spot _. unfold heights at 2.
    now rewrite map_map, (map_ext _ _ (affine_of_ok spot loops)).
  - exact (both_ok _ _ A' B').
  - exact (both_ok _ _ A' (negative_ok B')).
  - step B' as p P. apply (denotes_same _ _ (lazily_scaled_ok p A')). intros spot C.
    rewrite P by easy. ring.
  - step B' as p P. step (plain_ok first n N p) as e E. step (inverse_ok first n N e) as i I.
    apply (denotes_same _ _ (scaled_ok _ A')). intros spot C.
    rewrite total_everywhere, I, E, P by easy. apply Qmult_comm.
  - exact (negative_ok A').
  - step A' as p P. step (plain_ok first n N p) as e E. step (power_ok first n N e _) as r R.
    intros spot C. now rewrite total_everywhere, R, E, P, affine_of_ok.
  - step (A _ _ _) as p P. apply (denotes_same _ _ (summed_sound first n N _ _ _ p)). intros spot C.
    unfold sum_at. rewrite <- !affine_of_ok. apply sum_same. intros j J.
    rewrite P by now apply looping_ok. now rewrite heights_lifted, heights_entered.
  - apply (denotes_same _ _ (both_ok _ _ (lazily_scaled_ok _ A') (lazily_scaled_ok _ B'))).
    intros spot C.
    rewrite total_app, total_negative, total_one, passing_ok by easy. destruct (passes _ _ c); ring.
  - easy.
Qed.

Lemma at_origin_ok : looks at_origin (fun _ => origin).
Proof. easy. Qed.

Lemma at_point_ok point : looks (at_point point) (fun _ key => value n origin key point).
Proof. intros context further key. exact (expand_sound _ _ point at_origin_ok context [] key). Qed.

Lemma at_unit_ok : looks at_unit unit.
Proof.
  intros context further key.
  assert (A : yields (agreeing key further) (fun r => forall spot,
    within n spot r = same_key (heights spot key) (heights spot further))).
  { revert further. induction key as [|i key IH]; intros [|j further]; try easy.
    step (IH further) as r R. intros spot. cbn [within forallb heights map same_key].
    fold (within n spot r) (heights spot). rewrite <- R. Regions.heights.
    destruct (Z.eqb_spec (height n spot i) (height n spot j)); lia. }
  step A as r R. intros spot C. now rewrite indicator_ok, R.
Qed.

Lemma vanishes_ok {context result f} spot : vanishes (length spot) context result = true ->
  denotes first n context result f -> inside n spot context -> f spot == 0.
Proof.
  destruct result as [all|]; [|easy]. intros V D C. rewrite <- (D spot C).
  apply (Identity.cancel_sound first n N) in V; [|exact C]. cbn [amount] in V. lra.
Qed.

Lemma from_first_ok spot : inside n spot from_first.
Proof. repeat constructor. unfold height. cbn [offset rate slopes dot]. lia. Qed.

Lemma met_ok point slack c : forall context loops spot,
  met point slack context loops c = true -> inside n spot context -> heights spot loops = spot ->
  meets n (fun key => value n origin key point) spot c.
Proof.
  induction c as [low high c IH|guard a how b]; cbn [met]; intros context loops spot M C L.
  - intros j J. apply (IH _ _ _ M); [|now rewrite heights_entered, L].
    apply looping_ok; [exact C|]. now rewrite !affine_of_ok, L.
  - rewrite <- (map_length (height n spot)) in M. fold (heights spot) in M. rewrite L in M.
    pose proof (vanishes_ok _ M (expand_sound _ _ _ (at_point_ok point) _ _ _) C) as V.
    cbn [value] in V. rewrite L in V. apply meets_gap.
    pose proof (Evident.evident_sound first n (fun key => value n origin key point) spot slack N).
    destruct how; cbn [related value] in *; lra.
Qed.

Lemma heights_any_key key : heights key (any_key (length key)) = key.
Proof.
  induction key as [|j key IH]; [easy|].
  change (any_key _) with (entered (any_key (length key))). now rewrite heights_entered, IH.
Qed.

Lemma proves_ok width t slack : proves width t slack = true -> flat n t /\ 0 <= value n origin [] t.
Proof.
  intros [[L U]%andb_prop R]%andb_prop. split.
  - apply (flat_by_units _ _ _ L). intros key <-.
    pose proof (vanishes_ok key U (both_ok _ _ (expand_sound _ _ _ at_unit_ok _ _ _)
      (expand_sound _ _ _ at_origin_ok _ _ _)) (from_first_ok _)) as V.
    cbn beta in V. rewrite heights_any_key in V. cbn [value heights map] in V. lra.
  - pose proof (vanishes_ok [] R (expand_sound _ _ _ at_origin_ok _ _ _) (from_first_ok _)) as V.
    pose proof (Evident.evident_sound first n origin [] slack N). cbn [value heights map] in V. lra.
Qed.

End At.

Theorem by_point all claim point slacks :
  (length slacks =? S (length all))%nat
  && forallb (fun p => met point (snd p) from_first [] (fst p)) (combine (claim :: all) slacks)
    = true ->
  forall n, (first <= n)%Z -> attained all claim n.
Proof.
  intros [L%Nat.eqb_eq M]%andb_prop n N. exists (fun key => value n origin key point).
  apply and_comm. rewrite holds_all, <- Forall_cons_iff.
  change (S (length all)) with (length (claim :: all)) in L. revert slacks L M.
  induction (claim :: all) as [|c rest IH]; intros [|slack slacks]; try easy.
  intros [= L] [C M]%andb_prop. constructor; [|exact (IH _ L M)].
  exact (met_ok n N _ _ _ _ _ [] C (from_first_ok n N _) eq_refl).
Qed.

Theorem by_multipliers width all claim ys slack :
  proves width (remainder first all claim ys) slack = true ->
  forall n, (first <= n)%Z -> bounded all claim n.
Proof. intros P n N. destruct (proves_ok n N _ _ _ P). now apply (weak_duality first n _ _ ys). Qed.

End From.
End EveryN.
