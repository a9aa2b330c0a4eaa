(* Rows, added up with multipliers, give a bound or a contradiction in each of some cases. *)
Module Bound.
Import Linear.

(* [Use k y] is y times row k, counted from 0; the splits above a case follow the model's rows.
   [Cancel k] is the multiple of row k, a variable's bound, that cancels what is left of it. *)
Inductive use := Use (k : N) (y : Z) | Cancel (k : N).
Inductive cases :=
| Case (scale : Z) (uses : list use)
| Split (f : form) (t : Z) (at_most_t above_t : cases).

Fixpoint total (x : positive -> Q) (t : table) : Q :=
  match t with
  | Empty => 0
  | Node l v r => total (fun i => x (xO i)) l + v * x xH + total (fun i => x (xI i)) r
  end.

Lemma total_update c i : forall x t, total x (update (Exact.add c) i t) == total x t + c * x i.
Proof.
  induction i as [i IH|i IH|]; intros x []; cbn [update total];
    rewrite ?IH, ?Exact.add_eq; cbn [total]; ring.
Qed.

Fixpoint zero (t : table) : bool :=
  match t with Empty => true | Node l v r => zero l && Qeq_bool v 0 && zero r end.

Lemma zero_total t : forall x, zero t = true -> total x t == 0.
Proof.
  induction t as [|l L v r R]; cbn [zero total]; intros x H; [reflexivity|].
  Exact.facts. rewrite L, R by assumption. nra.
Qed.

Fixpoint add (y : Q) (f : form) (t : table) : table :=
  match f with [] => t | T c i :: f => add y f (update (Exact.add (c * y)) i t) end.

Lemma total_add x y f : forall t, total x (add y f t) == total x t + y * value x f.
Proof.
  induction f as [|[c i] f IH]; intros t; cbn [add]; [cbn [value]; ring|].
  rewrite IH, total_update, value_cons. ring.
Qed.

(* The form that a row makes zero, or of the sign of y. *)
Definition slack (r : option row) (y : Q) : option form :=
  match r with
  | Some (AtMost f c) => if Qle_bool y 0 then Some (T (- c) 1 :: f) else None
  | Some (AtLeast f c) => if Qle_bool 0 y then Some (T (- c) 1 :: f) else None
  | Some (Equals f c) => Some (T (- c) 1 :: f)
  | _ => None
  end.

Lemma slack_sign vs r y f :
  meets (point vs) r -> slack (Some r) y = Some f -> 0 <= y * value (point vs) f.
Proof.
  destruct r; cbn [meets slack]; try destruct (Qle_bool _ _) eqn:Y; try discriminate;
    rewrite written_eq, number_eq; intros H [= <-]; Exact.facts;
    rewrite value_cons; change (point vs 1) with 1; nra.
Qed.

Definition multiple (rows : list row) (u : use) (t : table) : nat * Q :=
  match u with
  | Use k y => (N.to_nat k, inject_Z y)
  | Cancel k =>
    let k := N.to_nat k in
    match nth_error rows k with
    | Some (AtMost [T _ i] _ | AtLeast [T _ i] _ | Equals [T _ i] _) => (k, get t i)
    | _ => (k, 0)
    end
  end.

Fixpoint subtract (rows : list row) (uses : list use) (t : table) : option table :=
  match uses with
  | [] => Some t
  | u :: uses =>
    let (k, y) := multiple rows u t in
    match slack (nth_error rows k) y with
    | Some f => subtract rows uses (add (- y) f t)
    | None => None
    end
  end.

Lemma subtract_le vs rows uses : Forall (meets (point vs)) rows ->
  forall t t', subtract rows uses t = Some t' -> total (point vs) t' <= total (point vs) t.
Proof.
  intros R. rewrite Forall_forall in R.
  induction uses as [|u uses IH]; cbn [subtract]; intros t t' H; [injection H as <-; lra|].
  destruct (multiple _ _ _) as [k y], (nth_error rows k) as [r|] eqn:K; [|discriminate].
  destruct (slack _ _) as [f|] eqn:F; [|discriminate].
  apply IH in H. rewrite total_add in H.
  apply (slack_sign vs) in F; [lra|]. eapply R, nth_error_In, K.
Qed.

Definition integral (rows : list row) (f : form) : bool :=
  forallb (fun '(T c i) =>
    is_integer c && existsb (fun r => match r with Whole j => Pos.eqb j i | _ => false end) rows) f.

Lemma integral_ok x rows f : Forall (meets x) rows -> integral rows f = true -> integer (value x f).
Proof.
  intros R. rewrite Forall_forall in R.
  induction f as [|[c i] f IH]; intros H; [now exists 0%Z|].
  apply andb_prop in H as [[C I]%andb_prop H].
  apply existsb_exists in I as [[| | | | |j] [I E]]; try discriminate. apply Pos.eqb_eq in E as ->.
  eapply integer_eq; [symmetry; apply value_cons|].
  apply integer_step; [apply is_integer_ok, C | apply (R _ I) | apply IH, H].
Qed.

(* Whether the cases show that [sign * goal] is at least 0, or above 0 if [strict]. In a [Case],
   that quantity times [scale], less the rows used, must leave a constant of the right sign. A
   case that no point meets has the scale 0. *)
Fixpoint check (rows : list row) (strict : bool) (sign : Q) (goal : form) (c : cases) : bool :=
  match c with
  | Case scale uses =>
    let s := inject_Z scale in
    match subtract rows uses (add (sign * s) goal (Node Empty 0 Empty)) with
    | Some (Node l k r) =>
      zero l && zero r && Qle_bool 0 s && Qle_bool 0 k
      && negb (Qle_bool (if strict then k else s + k) 0)
    | _ => false
    end
  | Split f t low high =>
    integral rows f && check (rows ++ [AtMost f (inject_Z t)]) strict sign goal low
    && check (rows ++ [AtLeast f (inject_Z (t + 1))]) strict sign goal high
  end.

Lemma check_ok vs strict sign goal c : forall rows,
  check rows strict sign goal c = true -> Forall (meets (point vs)) rows ->
  (if strict then Qlt else Qle) 0 (sign * value (point vs) goal).
Proof.
  induction c as [scale uses|f t low Low high High]; cbn [check]; intros rows H R.
  - destruct (subtract _ _ _) as [[|l k r]|] eqn:S; try discriminate. Exact.facts.
    apply (subtract_le vs _ _ R) in S. rewrite total_add in S. cbn [total] in S.
    rewrite (zero_total l), (zero_total r) in S by assumption. change (point vs 1) with 1 in S.
    assert (G : k <= inject_Z scale * (sign * value (point vs) goal)) by lra.
    clear S. revert G. generalize (sign * value (point vs) goal). intros. destruct strict; nra.
  - apply andb_prop in H as [[I L]%andb_prop H]. destruct (integral_ok _ _ _ R I) as [z Z].
    destruct (Z_le_gt_dec z t); [apply (Low _ L) | apply (High _ H)];
      apply Forall_app; (split; [exact R|]); constructor; try constructor;
      cbn [meets]; rewrite written_eq, number_eq, Z, <- Zle_Qle; lia.
Qed.

Definition proves (rows : list row) (claim : row) (c : cases) : bool :=
  match claim with
  | AtLeast f b => check rows false 1 (T (- b) 1 :: f) c
  | Above f b => check rows true 1 (T (- b) 1 :: f) c
  | AtMost f b => check rows false (-1) (T (- b) 1 :: f) c
  | Below f b => check rows true (-1) (T (- b) 1 :: f) c
  | _ => false
  end.

Theorem implies n rows claim c : proves rows claim c = true ->
  every (N.to_nat n) (fun vs => let x := point vs in holds x rows -> meets x claim).
Proof.
  intros H. apply every_intro. intros vs x R%holds_all. subst x.
  destruct claim; try discriminate; apply (check_ok vs _ _ _ _ _ H) in R;
    rewrite value_cons in R; change (point vs 1) with 1 in R;
    cbn [meets]; rewrite written_eq, number_eq; lra.
Qed.

Theorem infeasible n rows c : check rows true 1 [] c = true ->
  every (N.to_nat n) (fun vs => ~ holds (point vs) rows).
Proof.
  intros H. apply every_intro. intros vs R%holds_all. now apply (check_ok vs _ _ _ _ _ H) in R.
Qed.

End Bound.
Import Bound (use(..), cases(..)).
